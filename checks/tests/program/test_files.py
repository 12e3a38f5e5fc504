"""Nothing of the user's is lost or passed over."""

import json
import signal
import subprocess

from support import BUILD, PARSEVAL, SOURCE, ProgramTest, tree

CLAIMS = """given n in 1..3
given X in matrices(n, n)
prove "transposed twice": X'' == X
refute "symmetric": X == X'
check "definite": isposdef([2, 1; 1, 2])
"""
INDEXES = {".parseval-files", "index.md", "index.html", "report.json"}
COUNTEREXAMPLE = "counterexamples/a--symmetric.case"


class Files(ProgramTest):
    def first_report(self) -> dict[str, bytes]:
        self.write("cases/a.case", CLAIMS)
        self.write("cases/b.case", CLAIMS)
        self.parseval("check", "cases", "--report", "out")
        return self.report()

    def report(self) -> dict[str, bytes]:
        return tree(self.folder / "out")

    def assert_kept(self, before: dict[str, bytes]) -> None:
        after = self.report()
        for name in set(before) - INDEXES:
            self.assertEqual(after.get(name), before[name], name)

    def test_json_and_junit_replace_only_their_own_reports(self) -> None:
        self.first_report()
        self.write("cases/a.case", '# "format" <testsuites name="parseval">\n' + CLAIMS)
        self.write("package.json", '{"format": 1, "summary": {}, "cases": []}')
        for option, own in (("--json", "r.json"), ("--junit", "r.xml")):
            for _ in range(2):
                self.parseval("check", "cases", option, own)
        self.write("noted.json", json.dumps({**json.loads((self.folder / "r.json").read_text()), "mine": 1}, indent=1) + "\n")
        self.write("noted.xml", (self.folder / "r.xml").read_text() + "<!-- mine -->\n")
        before = tree(self.folder)
        for option, other in (("--json", "r.xml"), ("--junit", "r.json")):
            for name in ("package.json", "cases/a.case", "out/certificates/a--definite.cert", "noted.json", "noted.xml", other):
                self.assertIn("in the way", self.parseval("check", "cases/a.case", option, name, code=2))
        self.assertEqual(tree(self.folder), before)

    def test_a_run_with_no_claim_leaves_the_report(self) -> None:
        before = self.first_report()
        self.assertIn("left as it was", self.parseval("check", "misspelt.case", "--report", "out", code=2))
        self.assertEqual(self.report(), before)

    def test_ctrl_c_leaves_the_report(self) -> None:
        before = self.first_report()
        self.write("cases/a.case", 'check "first": 1 == 1\ncheck "slow": steepest(hilbert(30), ones(30, 1)).steps == 30\n' + CLAIMS)
        command = [str(PARSEVAL), "check", "cases", "--report", "out", "--jobs", "1"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
            assert process.stdout is not None
            while "first" not in process.stdout.readline():
                self.assertIsNone(process.poll())
            process.send_signal(signal.SIGINT)
            self.assertIn("left as it was", process.stdout.read())
        self.assertEqual((process.returncode, self.report()), (130, before))

    def test_a_part_of_a_run_renews_only_its_part(self) -> None:
        before = self.first_report()
        self.write("other/a.case", 'check "another": isposdef([3])')
        for words, code in (
            (("cases/a.case",), 0),
            (("cases", "--only", "definite"), 0),
            (("cases", "--only", "twice"), 0),
            (("cases/b.case", "misspelt.case"), 2),
            (("other/a.case",), 0),
        ):
            self.parseval("check", *words, "--report", "out", code=code)
            self.assert_kept(before)
        self.assertIn(b"[cases/b.case](b.md)", self.report()["index.md"])
        self.write("cases/b.case", "A = [1, 2")
        self.parseval("check", "cases", "--report", "out", code=2)
        self.assert_kept(before)

    def test_a_case_keeps_its_page_until_it_is_gone(self) -> None:
        case = self.write("cases/deep/c 1%.case", CLAIMS)
        before = self.first_report()
        self.parseval("check", case, "--report", "out")
        self.assertEqual(set(self.report()), set(before))
        self.parseval("check", "cases", "--only", "definite", "--report", "out")
        self.parseval("check", "cases", "--report", "out")
        self.assertEqual(self.report(), before)
        case.unlink()
        self.parseval("check", "cases", "--report", "out")
        self.assertEqual(set(self.report()), {name for name in before if "deep" not in name})

    def test_a_claim_without_a_verdict_keeps_its_certificate(self) -> None:
        self.first_report()
        self.write("cases/a.case", 'check "definite": isposdef(load("gone.csv"))')
        self.parseval("check", "cases", "--report", "out", code=2)
        self.assertEqual([name for name in self.report() if "a--" in name], ["certificates/a--definite.cert"])

    def test_what_the_user_changed_or_runs_stays(self) -> None:
        before = self.first_report()
        self.write("cases/a.case", 'check "new": 1 == 1')
        self.parseval("check", "cases", f"out/{COUNTEREXAMPLE}", "--report", "out", code=1)
        self.assertEqual(self.report()[COUNTEREXAMPLE], before[COUNTEREXAMPLE])
        edited = self.write(f"out/{COUNTEREXAMPLE}", before[COUNTEREXAMPLE] + b"# mine\n").read_bytes()
        self.write("cases/a.case", CLAIMS)
        for path, code in ((f"out/{COUNTEREXAMPLE}", 1), ("cases", 0), ("cases", 0)):
            self.parseval("check", path, "--report", "out", code=code)
            self.assertEqual(self.report()[COUNTEREXAMPLE], edited)
        self.assertEqual(self.report()["counterexamples/a--symmetric-2.case"], before[COUNTEREXAMPLE])
        self.write("out/b.md", "my notes")
        self.assertIn("has been changed", self.parseval("check", "cases", "--report", "out", code=2))
        (self.folder / "cases/b.case").unlink()
        self.parseval("check", "cases", "--report", "out")
        self.assertEqual(self.report()["b.md"], b"my notes")

    def test_a_list_of_names_alone_loses_nothing(self) -> None:
        before = self.first_report()
        self.write("out/.parseval-files", "\n".join(sorted(set(before) - {".parseval-files"})))
        self.write("out/a.md", "my notes")
        self.assertIn(".old", self.parseval("check", "cases", "--report", "out"))
        self.assertEqual(self.report(), {**before, "a.md.old": b"my notes"})

    def test_check_and_ctest_skip_only_what_parseval_wrote(self) -> None:
        self.write("cases/a.case", CLAIMS)
        for folder in ("cases", "cases/sub"):
            self.parseval("check", "cases", "--report", folder)
        for name in ("cases/sub/b.case", "cases/sub/counterexamples/c;d.case", "elsewhere/e.CASE", "cases/.#lock.case"):
            self.write(name, 'check "x": 1 == 2')
        self.write(f"cases/{COUNTEREXAMPLE}", 'check "changed": 1 == 2')
        for name, target in (("linked", "../elsewhere"), ("again", "sub"), ("loop", "."), ("gone", "../nothing")):
            (self.folder / "cases" / name).symlink_to(target)
        expected = ["a.case", COUNTEREXAMPLE, "linked/e.CASE", "sub/b.case", "sub/counterexamples/c;d.case"]
        expected = [f"cases/{name}" for name in expected]
        self.assertIn("cases/gone leads nowhere", self.parseval("check", "cases", "--json", "r.json", code=1))
        self.assertEqual([case["path"] for case in json.loads((self.folder / "r.json").read_text())["cases"]], expected)

        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.22)\nproject(Paper NONE)\nadd_executable(Parseval::cli IMPORTED)\n"
            f"set_target_properties(Parseval::cli PROPERTIES IMPORTED_LOCATION [[{PARSEVAL}]])\n"
            f"include([[{SOURCE}/checks/cmake/ParsevalCases.cmake]])\nenable_testing()\nparseval_add_cases(cases)\n",
        )
        self.command("cmake", "-S", ".", "-B", "build")
        said = self.command("ctest", "--test-dir", "build", code=8)
        self.assertIn("4 tests failed out of 5", said)
        for name in expected:
            self.assertIn(name, said)

    def test_a_failed_write_to_standard_output_is_an_error(self) -> None:
        self.first_report()
        for words in (
            (PARSEVAL, "check", "cases/a.case", "--json", "r.json"),
            (PARSEVAL, "--version"),
            (PARSEVAL, "check", "--help"),
            (PARSEVAL, "help"),
            (PARSEVAL, "list", "cases"),
            (PARSEVAL, "eval", "1"),
            (BUILD / "parseval-verify", "out/certificates/a--definite.cert"),
        ):
            with open("/dev/full", "wb") as full:
                done = subprocess.run([*map(str, words)], cwd=self.folder, stdout=full, stderr=subprocess.PIPE, text=True)
            self.assertEqual((done.returncode, done.stderr.count("cannot write to standard output")), (2, 1), words)
        self.assertTrue((self.folder / "r.json").exists())
