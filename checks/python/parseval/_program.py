"""Runs the programs that come with the package."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

PROGRAMS = Path(__file__).parent / "bin"


class Error(ValueError):
    """The program refused its input, or was stopped before it had an answer."""


def run(*arguments: str) -> tuple[str, str]:
    """Standard output and standard error."""
    # The caller decides what a verdict means, so the program is not to annotate it.
    environment = {name: value for name, value in os.environ.items() if name != "GITHUB_ACTIONS"}
    done = subprocess.run(
        [PROGRAMS / "parseval", *arguments], capture_output=True, encoding="utf-8", errors="replace", env=environment, check=False
    )
    if not 0 <= done.returncode <= 3 or (done.returncode != 0 and not done.stdout):
        raise Error(done.stderr.strip().removeprefix("error: ") or f"parseval ended with the status {done.returncode}")
    return done.stdout, done.stderr


def run_for_json(*arguments: str) -> tuple[Any, str]:
    """The JSON on standard output, and the text for people on standard error."""
    output, text = run(*arguments)
    return json.loads(output), text


def main() -> None:
    """The commands `parseval` and `parseval-verify` of an installed package."""
    os.execv(PROGRAMS / Path(sys.argv[0]).name, sys.argv)
