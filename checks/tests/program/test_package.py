"""Uses Parseval from outside its checkout, as another project would."""

import os
import re
import shutil
import unittest
from pathlib import Path

from support import BUILD, REUSING_OBJECTS, SANITIZED, SOURCE, ProgramTest, tree

BOTH_PASSED = "100% tests passed.* out of 2"


@unittest.skipIf(SANITIZED, "a client would need the sanitizers too")
class Package(ProgramTest):
    def build_client(self, option: str) -> Path:
        client = self.folder / "a client [1]"
        shutil.copytree(SOURCE / "docs/examples/audit", client)
        quick = ("-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-O0")
        self.command("cmake", "-S", client, "-B", "client-build", option, *quick, env={**os.environ, **REUSING_OBJECTS})
        self.command("cmake", "--build", "client-build", "-j", str(os.cpu_count()))
        self.assertRegex(self.command("ctest", "--test-dir", "client-build"), BOTH_PASSED)
        (client / "cases/new one.case").write_text('check "false": 1 == 2\n')
        self.assertIn("1 tests failed out of 3", self.command("ctest", "--test-dir", "client-build", code=8))
        return client

    def test_from_an_installation(self) -> None:
        prefix = self.folder / "prefix"
        self.command("cmake", "--install", BUILD, "--prefix", prefix)
        client = self.build_client(f"-DCMAKE_PREFIX_PATH={prefix}")
        self.command(self.folder / "client-build/write_iterates", cwd=client)
        self.parseval("check", "audit.case", cwd=client)
        self.command(self.folder / "client-build/write_iterates", "with the bug", cwd=client)
        self.assertIn("at step 5", self.parseval("check", "audit.case", cwd=client, code=1))

    def test_the_public_headers_are_installed_with_all_that_they_need_and_no_more(self) -> None:
        self.command("cmake", "--install", BUILD, "--prefix", self.folder)
        public = set()
        manual = (SOURCE / "docs/in-your-project.md").read_text()
        for folder, first, rest in re.findall(r"`(\w+)/(\w+\.hpp)`((?:, `\w+\.hpp`)*)", manual):
            public |= {f"{folder}/{name}" for name in (first, *re.findall(r"\w+\.hpp", rest))}
        self.write("all.cpp", "".join(f"#include <parseval/{name}>\n" for name in public))
        needed = self.command(os.environ.get("CXX", "c++"), "-std=c++20", "-MM", "-MG", "-Iinclude", "all.cpp")
        self.assertEqual(set(re.findall(r"parseval/(\S+)", needed)), set(tree(self.folder / "include/parseval")))
        self.assertIn("solvers/infer.hpp", public)

    def test_installed_for_a_project_with_cases_alone(self) -> None:
        self.command("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.write(
            "paper/CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.22)\nproject(Paper NONE)\nfind_package(Parseval REQUIRED)\n"
            "enable_testing()\nparseval_add_cases(. ARGS --set x=2)\n",
        )
        for name in "abc":
            self.write(f"paper/{name}.case", 'x = 1\ncheck "x": x == 2')
        self.command("cmake", "-S", "paper", "-B", "paper-build", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.assertRegex(self.command("ctest", "--test-dir", "paper-build", "-I", "1,,2"), BOTH_PASSED)

    def test_from_a_git_url(self) -> None:
        self.build_client(f"-DPARSEVAL_URL={self.commit_a_copy_of_the_sources()}")
