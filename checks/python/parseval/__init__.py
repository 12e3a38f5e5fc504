"""A client of the program `parseval`: audits of solvers, and claims in case files.

pytest loads this package in every run, so the modules that need NumPy are imported where they are used.
"""

from ._audit import Audit, audit
from ._check import Claim, ClaimsFailed, Report, check, decide
from ._program import Error
from ._solver import SolverFailed, assert_solver

__all__ = ["Audit", "Claim", "ClaimsFailed", "Error", "Report", "SolverFailed", "assert_solver", "audit", "check", "decide"]
