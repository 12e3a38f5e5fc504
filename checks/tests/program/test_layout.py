"""Includes point one way: down the table of folders in docs/development.md, and never in a circle."""

import collections
import graphlib
import os
import re
import unittest
from pathlib import PurePosixPath

from support import SOURCE

APART = "checks/verify"
Includes = dict[str, set[str]]


def folders_from_the_top() -> list[str]:
    manual = (SOURCE / "docs/development.md").read_text()
    return re.findall(r"^\| `((?:checks|lib)/[\w/]+)` \|", manual, re.MULTILINE)


def includes_of_the_project() -> Includes:
    """A header and its source file count as one module."""
    found: Includes = {}
    for path in [*SOURCE.glob("lib/**/*.[ch]pp"), *SOURCE.glob("checks/**/*.[ch]pp")]:
        module = PurePosixPath(path.relative_to(SOURCE).with_suffix(""))
        if "tests" in module.parts:
            continue
        used = found.setdefault(str(module), set())
        for name in re.findall(r'^#\s*include ["<](.*)\.hpp[">]', path.read_text(), re.MULTILINE):
            for candidate in (re.sub("^parseval/", "lib/", name), os.path.normpath(module.parent / name)):
                if (SOURCE / f"{candidate}.hpp").exists() and candidate != str(module):
                    used.add(candidate)
    return found


def objections(includes: Includes, folders: list[str]) -> list[str]:
    folder = {module: APART if module.startswith(APART) else str(PurePosixPath(module).parent) for module in includes}
    found = [f"{name} is in the table or in the tree, but not in both" for name in set(folders) ^ set(folder.values())]
    if found:
        return found
    for module, used in includes.items():
        for other in used:
            if folder[module] == APART != folder[other] or (folder[other] == APART and module.startswith("lib/")):
                found.append(f"{module} includes {other}, though the checker must stand apart")
            elif folders.index(folder[other]) < folders.index(folder[module]):
                found.append(f"{module} includes {other}, which is above it")
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as circle:
        found.append("a circle: " + " ← ".join(circle.args[1]))
    return found


class Layout(unittest.TestCase):
    def test_includes_point_one_way(self) -> None:
        self.assertEqual([], objections(includes_of_the_project(), folders_from_the_top()))

    def test_no_two_headers_define_one_name(self) -> None:
        """The linker would take one type's destructor for the other's, and say nothing."""
        names = collections.Counter(
            name
            for path in [*SOURCE.glob("lib/**/*.hpp"), *SOURCE.glob("checks/**/*.hpp")]
            if not {"verify", "tests"} & set(path.relative_to(SOURCE).parts)
            for name in set(re.findall(r"^(?:struct|class|enum class) (\w+)[^;]*?\{", path.read_text(), re.MULTILINE))
        )
        self.assertIn("Matrix", names)
        self.assertEqual([], [name for name, count in names.items() if count > 1])

    def test_each_kind_of_wrong_include_is_noticed(self) -> None:
        for module, other, complaint in (
            ("lib/runtime/limits", "lib/formats/read", "above it"),
            ("lib/matrix/handle", "lib/matrix/algebra", "a circle"),
            ("checks/verify/verify", "lib/runtime/limits", "stand apart"),
            ("lib/new/file", "lib/runtime/limits", "not in both"),
        ):
            includes = includes_of_the_project()
            includes.setdefault(module, set()).add(other)
            self.assertIn(complaint, "\n".join(objections(includes, folders_from_the_top())))
