import difflib
import json
import os
import re
import resource
import xml.etree.ElementTree as ElementTree

from support import BUILD, SOURCE, ProgramTest, tree

HOSTILE = "<script>alert(1)</script> | *x* [a](b) `c` & ]]> \x1b[31m"


class Reports(ProgramTest):
    def test_the_committed_reports_are_fresh(self) -> None:
        self.parseval("check", "cases", "--report", self.folder, "--jobs", "3", cwd=SOURCE)
        fresh, committed = tree(self.folder), tree(SOURCE / "reports")
        self.assertEqual(sorted(fresh), sorted(committed), "reports/ is stale; ./run regenerates it")
        for name, content in fresh.items():
            if content != committed[name]:
                lines = difflib.unified_diff(
                    committed[name].decode().splitlines(), content.decode().splitlines(), n=0, lineterm=""
                )
                self.fail(f"reports/{name} is stale; ./run regenerates it\n" + "\n".join(lines)[:2000])
            self.assertNotIn(str(SOURCE).encode() + b"/cases", content)
        self.command(BUILD / "parseval-verify", *self.folder.glob("certificates/*.cert"))

    def test_every_level_of_the_kernels_writes_the_same_report(self) -> None:
        best = self.parseval("--kernels").strip()
        levels = ["plain", "avx2", "avx512"]
        if best == "plain":
            self.skipTest("this processor has one level")
        for level in levels[: levels.index(best) + 1]:
            capped = {**os.environ, "PARSEVAL_KERNELS": level}
            self.assertEqual(self.parseval("--kernels", env=capped).strip(), level)
            self.parseval("check", SOURCE / "cases/large", SOURCE / "cases/figures", "--report", level, env=capped)
            self.assertEqual(tree(self.folder / level), tree(self.folder / "plain"))
        self.assertIn("plain, avx2 or avx512", self.parseval("eval", "1", code=2, env={**os.environ, "PARSEVAL_KERNELS": "sse"}))

    def test_every_row_of_the_catalogue_has_a_claim(self) -> None:
        report = json.loads((SOURCE / "reports/report.json").read_text())
        labels = {claim["label"].split()[0] for case in report["cases"] for claim in case["claims"]}
        self.assertLessEqual({f"V{k:02}" for k in range(1, 27)} | {f"M{k:02}" for k in range(1, 25)}, labels)

    def test_a_counterexample_fails_by_itself(self) -> None:
        self.write("data/shift.csv", "1\n")
        self.write(
            "data/a.case", 'given n in 1..3\ngiven X in matrices(n, n)\ns = load("shift.csv")\nrefute "a \\"b\\"": s * X == X\''
        )
        self.parseval("check", "data", "--report", "out/deep")
        (counterexample,) = (self.folder / "out/deep/counterexamples").iterdir()
        self.assertIn("false", self.parseval("check", counterexample, code=1, cwd="/"))
        self.parseval("check", ".")

    def test_certificates_of_definiteness(self) -> None:
        self.write(
            "a.case",
            'B = randint(40, 40, -9, 9, 1)\ncheck "yes": isposdef(B\' * B / 3)\nrefute "no": ispossemidef(B + B\')\n'
            'refute "zero": ispossemidef([1, 1, 0; 1, 1, 2; 0, 2, 5])\ncheck "sparse": isposdef(poisson2d(9))',
        )
        self.parseval("check", "a.case", "--report", "out")
        said = self.command(BUILD / "parseval-verify", *self.folder.glob("out/certificates/*"))
        self.assertEqual((said.count("is positive definite"), said.count("is not positive semidefinite")), (2, 2))
        forged = (self.folder / "out/certificates/a--no.cert").read_text().replace("not positive semidefinite", "plausible")
        self.command(BUILD / "parseval-verify", self.write("forged.cert", forged), code=1)
        self.command(BUILD / "parseval-verify", "forged.cert", "a.case", code=2)

    def test_only_its_own_files_are_replaced_or_removed(self) -> None:
        for name in ("cases/a.case", "cases/old/b.case", "cases/index.case"):
            self.write(name, 'check "x": 1 == 1')
        self.write("out/notes.md", "mine")
        self.parseval("check", "cases", "--report", "out")
        (self.folder / "cases/old/b.case").unlink()
        with (self.folder / "out/.parseval-files").open("a") as names:
            names.write("../cases/a.case\n")
        self.parseval("check", "cases", "--report", "out")
        before = tree(self.folder / "out")
        self.assertEqual(
            set(before), {".parseval-files", "a.md", "index-2.md", "index.md", "index.html", "notes.md", "report.json"}
        )
        self.write("cases/notes.case", 'check "x": 1 == 1')
        self.assertIn("notes.md is in the way", self.parseval("check", "cases", "--report", "out", code=2))
        self.assertIn("is in the way", self.parseval("check", "cases", "--json", "cases/a.case", code=2))
        self.assertEqual(tree(self.folder / "out"), before)

    def test_a_full_disk_leaves_the_old_reports_whole(self) -> None:
        self.parseval("check", self.write("a.case", 'check "x": 1 == 1'), "--report", "out")
        before = tree(self.folder / "out")
        self.write("a.case", 'check "another": 2 == 2')
        said = self.parseval(
            "check",
            "a.case",
            "--report",
            "out",
            code=2,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        )
        self.assertIn("cannot write", said)
        self.assertEqual(tree(self.folder / "out"), before)
        self.assertIn("cannot write", self.parseval("check", "a.case", "--report", "a.case/below", code=2))
        self.assertIn("No space left", self.parseval("check", "a.case", "--junit", "/dev/full", code=2))

    def test_text_stays_text(self) -> None:
        text = f'title "{HOSTILE}"\nnote "{HOSTILE}"\ncheck "{HOSTILE}" headline: one == 2\ncheck "u": chi2quantile(0.5, 2) == 1\n'
        text += f"one = (1 # ``` {HOSTILE}\n)\n# ````\n"
        self.write("<b>.case", text + f'plot "p{HOSTILE}": axes("{HOSTILE}", "y"), line("{HOSTILE}", [0, 0; 1, 1])')
        self.assertNotIn("\x1b", self.parseval("check", ".", "--report", "out", "--junit", "junit.xml", code=1))
        files = tree(self.folder / "out")
        for name, content in files.items():
            if name.endswith(".md"):  # A fenced block is text, up to a line of at least as many backquotes.
                content = re.sub(rb"(?ms)^(```+)\n.*?^ *\1`* *$", b"", content)
            if name != "report.json":
                self.assertNotIn(b"<script>alert", content, name)
                self.assertNotIn(b"<b>.case", content, name)
            if name.endswith(".svg"):
                ElementTree.fromstring(content)
        self.assertIn(r"\| \*x\* \[a\](b) \`c\` &amp;", files["b.md"].decode())
        suites = ElementTree.parse(self.folder / "junit.xml").getroot()
        self.assertEqual([suites.get(count) for count in ("tests", "failures", "errors")], ["2", "1", "1"])
        self.assertEqual(next(suites.iter("testcase")).get("name"), HOSTILE.replace("\x1b", "\ufffd"))
