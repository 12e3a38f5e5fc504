"""What the tests of the built programs share. ctest names the build folder in PARSEVAL_BUILD."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

Test = TypeVar("Test", bound=Callable[..., Any])

SOURCE = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("PARSEVAL_BUILD", SOURCE / "build"))
PARSEVAL = BUILD / "parseval"
DATA = Path(os.environ.get("PARSEVAL_DATA", SOURCE / "../shared/data")).resolve()
REUSING_OBJECTS = {"CMAKE_CXX_COMPILER_LAUNCHER": f"{sys.executable};-B;{Path(__file__).with_name('reuse_objects.py')}"}
SANITIZED = os.environ.get("PARSEVAL_SANITIZED") == "ON"
os.environ.pop("GITHUB_ACTIONS", None)  # It would change what the program prints.


def is_there(module: str) -> bool:
    return importlib.util.find_spec(module) is not None


def needs(*modules: str) -> Callable[[Test], Test]:
    missing = [name for name in modules if not is_there(name)]
    return unittest.skipIf(missing, f"this Python lacks {', '.join(missing)}")


class ProgramTest(unittest.TestCase):
    """Each test works in an empty folder."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def command(self, *words: str | Path, code: int | None = 0, **options: Any) -> str:
        """Runs a command, requires its exit code, and returns all that it printed."""
        options.setdefault("cwd", self.folder)
        done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False, **options)
        if code is not None:
            self.assertEqual(done.returncode, code, done.stdout)
        return str(done.stdout)

    def parseval(self, *words: str | Path, code: int | None = 0, **options: Any) -> str:
        return self.command(PARSEVAL, *words, code=code, **options)

    def claims(self, *words: str | Path, code: int | None = 0) -> list[Any]:
        """The claims in the JSON report of `parseval check`."""
        self.parseval("check", *words, "--json", "claims.json", code=code)
        return [claim for case in json.loads((self.folder / "claims.json").read_text())["cases"] for claim in case["claims"]]

    def commit_a_copy_of_the_sources(self) -> str:
        """Returns its git URL."""
        upstream = self.folder / "upstream"
        for name in ("lib", "checks", "cases", "docs"):
            shutil.copytree(SOURCE / name, upstream / name)
        for name in ("CMakeLists.txt", "pyproject.toml", "README.md"):
            shutil.copy(SOURCE / name, upstream)
        author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for words in (("init", "-b", "main"), ("add", "."), (*author, "commit", "-m", "all")):
            self.command("git", *words, cwd=upstream)
        return upstream.as_uri()


def tree(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
