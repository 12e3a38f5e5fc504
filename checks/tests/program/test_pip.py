"""Installs the package as a user would, but with the build tools that are there."""

import os
import sys
import unittest

from support import REUSING_OBJECTS, SANITIZED, ProgramTest, needs

AUDIT = """
import numpy as np, parseval, scipy.sparse.linalg
assert "site-packages" in parseval.__file__
A, b, iterates = np.diag(np.arange(1.0, 9)), np.ones(8), []
scipy.sparse.linalg.cg(A, b, callback=lambda x: iterates.append(x.copy()))
print(parseval.audit("cg", A, b, iterates))
"""


@needs("scikit_build_core", "pip", "scipy", "pytest")
@unittest.skipIf(SANITIZED, "it builds programs of its own")
class Pip(ProgramTest):
    def test_from_a_git_url(self) -> None:
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        environment |= {"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count()), **REUSING_OBJECTS}
        self.command(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
        python = self.folder / "venv/bin/python"
        url = "git+" + self.commit_a_copy_of_the_sources()
        self.command(python, "-m", "pip", "install", "--no-index", "--no-build-isolation", "--no-cache-dir", url, env=environment)
        (self.folder / "upstream").rename(self.folder / "gone")

        self.write("use/a.case", 'check "a": 1 == 1')
        there = {"cwd": self.folder / "use", "env": environment}
        self.assertIn("pass: consistent with CG in float64 through step 8", self.command(python, "-c", AUDIT, code=0, **there))
        self.assertIn("1 passed", self.command(python, "-m", "pytest", code=0, **there))
        self.assertIn("1 passed", self.command(self.folder / "venv/bin/parseval", "check", "a.case", code=0, **there))
        self.assertEqual(len(list(self.folder.glob("venv/lib/*/site-packages/parseval/py.typed"))), 1)
