"""The two Debian packages."""

import os
import shutil
import unittest

from support import BUILD, SANITIZED, ProgramTest


@unittest.skipIf(SANITIZED or "PARSEVAL_CONDA" in os.environ, "this build is not of Debian's plain libraries")
@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "dpkg-dev is not installed")
class Debian(ProgramTest):
    def test_the_programs_need_no_package_for_developers(self) -> None:
        self.command("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", ".")
        library, programs = sorted(self.folder.glob("*.deb"))
        needs = self.command("dpkg-deb", "--field", programs, "Depends")
        self.assertNotIn("-dev", needs)
        for needed in ("libflint", "libgmp10", "libpugixml", "libutf8proc", "libmatio", "libzip"):
            self.assertIn(needed, needs)
        self.assertRegex(self.command("dpkg-deb", "--field", library, "Depends"), r"parseval \(= .*libeigen3-dev")

        self.command("dpkg-deb", "--extract", programs, "root")
        prefix = self.folder / "root/usr"
        self.assertTrue((prefix / "share/man/man1/parseval.1").exists())
        self.command(prefix / "bin/parseval", "check", prefix / "share/parseval/cases/classics", "--report", "out")
        self.command(prefix / "bin/parseval-verify", *self.folder.glob("out/certificates/*"))

        self.write(
            "client/CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.22)\nproject(Client CXX)\nfind_package(Parseval REQUIRED)\n"
            'parseval_add_cases(.)\nif(TARGET Parseval::parseval)\nmessage(STATUS "with the library")\nendif()\n',
        )
        configure = ("cmake", "-S", "client", "-B", "client-build", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertNotIn("with the library", self.command(*configure))
        self.command("dpkg-deb", "--extract", library, "root")
        self.assertIn("with the library", self.command(*configure))
