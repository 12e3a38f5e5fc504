"""Runs the examples of the README and of docs/.

A block fenced as `case NAME` is written to that file. One fenced as `case` or `python` must pass. In a `console`
block each `$` line runs, and must print the lines after it, where `…` stands for any text.
"""

import os
import re
import sys
from pathlib import Path

from support import BUILD, SOURCE, ProgramTest, needs

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
WITH_PYTHON = [page for page in PAGES if "```python" in page.read_text()]


class Docs(ProgramTest):
    def run_session(self, session: str) -> None:
        environment = {**os.environ, "PATH": os.pathsep.join([str(BUILD), str(Path(sys.executable).parent), os.environ["PATH"]])}
        for step in session.split("$ ")[1:]:
            command, _, expected = step.partition("\n")
            said = self.command("sh", "-c", command, code=None, env=environment)
            self.assertRegex(
                said, "(?s)\\A" + ".*".join(map(re.escape, expected.split("…"))) + "\\Z", f"{command} printed\n{said}"
            )

    def test_examples(self) -> None:
        self.run_pages([page for page in PAGES if page not in WITH_PYTHON])

    @needs("scipy", "pytest")
    def test_examples_with_scipy(self) -> None:
        self.run_pages(WITH_PYTHON)

    def run_pages(self, pages: list[Path]) -> None:
        for name in ("cases", "docs"):
            (self.folder / name).symlink_to(SOURCE / name)
        (self.folder / "build").symlink_to(BUILD)
        for page in pages:
            for kind, name, content in re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", page.read_text()):
                with self.subTest(page=page.name, block=content[:60]):
                    if kind == "console":
                        self.run_session(content)
                    elif name.startswith("docs/"):
                        self.assertIn(content, (SOURCE / name).read_text())
                    elif name:
                        self.write(name, content)
                    elif kind == "case":
                        self.parseval("check", self.write("example.case", content))
                    elif kind == "python":
                        self.command(sys.executable, self.write("example.py", content))

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES + list((SOURCE / "reports").rglob("*.md")):
            for target in re.findall(r"\]\(([\w./-]+\.\w+|[\w./-]+/)[)#]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page}: {target}")

    def test_links_find_their_headings(self) -> None:
        for page in [*PAGES, SOURCE / "CHANGELOG.md"]:
            for name, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([\w-]+)\)", page.read_text()):
                headings = re.findall("(?m)^#+ (.*)", (page.parent / name if name else page).read_text())
                self.assertIn(anchor, [re.sub(r"[^\w -]", "", text).replace(" ", "-").lower() for text in headings], page)
