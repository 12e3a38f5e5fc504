"""What a report leads with, and what it quotes of its cases, in the Markdown and the JSON."""

import re

from support import SOURCE, ProgramTest, tree


class Overview(ProgramTest):
    def index(self, *words: str, code: int = 0) -> str:
        self.parseval("check", *words, "--report", "out", code=code)
        return (self.folder / "out/index.md").read_text()

    def test_what_did_not_pass_comes_first(self) -> None:
        self.write("c/a.case", 'check "fine" headline: 1 == 1\ncheck "open": chi2quantile(0.5, 2) == 1\ninclude "part.inc"')
        self.write("c/part.inc", 'unused = 5\ngiven x in positive\ny = 2 * x\n\ncheck "late": y < x')
        self.write("c/deep/b.case", "x = = 1")
        index = self.index("c", code=2)
        self.assertIn("1 passed, **[1 failed](#failed)**, **[1 undecided](#undecided)**, **[1 error](#errors)**", index)
        self.assertEqual(re.findall("(?m)^## (.*)", index)[:5], ["Failed", "Errors", "Undecided", "Headlines", "Contents"])
        self.assertIn("[late](a.md#claim-late)\n\n[c/part.inc:5](a.md#source-2), included by [c/a.case](a.md)", index)
        self.assertIn("x = 1\nleft 2, right 1\n```\n\nIt depends on:\n\n```\ngiven x in positive\ny = 2 * x\n```", index)
        self.assertIn("### c/deep/b.case:1\n", index)
        self.assertEqual(re.findall("(?m)^### (.*/)$", index), ["c/", "c/deep/"])

    def test_a_headline_joins_claims_and_keeps_their_verdicts_apart(self) -> None:
        self.write("c/p.case", 'given x in scalars\nassume x > 1\nprove "row" headline: x^2 > x\ncheck "other" headline "row": x > 0')
        self.write("c/one/q.case", 'arithmetic exact, float64\ncheck "row" headline: 0.1 + 0.2 == 0.3 within 1e-20\ncheck "no": 1 == 1')
        self.write("c/two/q.case", 'arithmetic modular\nheadline = 2\ncheck "a|b" headline: headline == 2\nrefute "row" headline: 1 == 2')
        table = self.index("c", code=1).split("## Headlines\n\n")[1].split("\n\n")[0]
        table = re.sub(r"\]\(.*?\)", "]", table.replace("&nbsp;", " "))
        head, _, first, second = (line[2:-2].split(" | ") for line in table.splitlines())
        self.assertEqual(head, ["Claim", "Proof", "Exact systems", "Random systems", "Modulo primes", "float64: residual / tolerance"])
        self.assertEqual(
            first,
            [
                "row<br><sub>x^2 &gt; x</sub>",
                "proved <sub>at the stated sizes, assuming x &gt; 1</sub><br>[p], [certificate]",
                "exact<br>[c/one/q.case]",
                "sampled <sub>other, where x &gt; 1</sub><br>[p]",
                "refuted<br>[c/two/q.case]",
                "**fail**<br>[c/one/q.case] <sub>1.9e-16 / 1e-20</sub>",
            ],
        )
        self.assertEqual(second, ["a\\|b<br><sub>headline == 2</sub>", "", "", "", "modular<br>[c/two/q.case]", ""])

    def test_only_a_claim_with_a_name_is_a_headline(self) -> None:
        for text, cause in (('show "s" headline: 1', "only a check"), ('check "" headline: 1 == 1', "needs a name")):
            self.assertIn(cause, self.parseval("check", self.write("a.case", text), code=2))

    def test_every_shipped_link_finds_its_anchor(self) -> None:
        pages = {page: page.read_text() for page in (SOURCE / "reports").rglob("*.md")}
        for page, text in pages.items():
            for name, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([\w-]+)\)", text):
                self.assertIn(f'<a id="{anchor}">', pages[(page.parent / name).resolve() if name else page])

    def test_labels_with_one_slug_get_anchors_that_do_not_depend_on_their_number(self) -> None:
        def anchors(labels: str) -> list[str]:
            self.index(str(self.write("a.case", "".join(f'check "{label}": 1 == 1\n' for label in labels))))
            return re.findall('id="(claim.*?)"', (self.folder / "out/a.md").read_text())

        three = anchors("αβγ")
        self.assertEqual(len(set(three)), 3)
        self.assertEqual(anchors("αγ")[1], three[2])

    def test_a_setting_is_quoted_in_place_of_the_definition(self) -> None:
        self.write("a.case", 'x = 1\ny = 2\ncheck "c": x == y')
        index = self.index("a.case", "--set", "x=3", "--set", "y=4", code=1)
        self.assertIn("```\nx=3\ny=4\n```", index)
        self.assertIn("Source: --set\n\n```\nx=3\ny=4\n```", (self.folder / "out/a.md").read_text())

    def test_a_file_that_is_no_case_is_not_quoted(self) -> None:
        self.write("notes.txt", "first line\nprivate words")
        self.index(str(self.write("a.case", 'include "notes.txt"\ncheck "c": 1 == 1')), code=2)
        self.assertNotIn(b"private", b"".join(tree(self.folder / "out").values()))

    def test_a_long_case_is_quoted_in_part(self) -> None:
        chain = "".join(f"x{k} = x{k - 1} + 1\n" for k in range(1, 6000))
        self.write("a.case", f'x0 = 0\n{chain}v = [{"1; " * 9999}1]\ncheck "c": x100 + v[1] == 0')
        definitions = self.claims("a.case", "--report", "out", code=1)[0]["definitions"]
        self.assertEqual((len(definitions), definitions[-3]), (41, "x100 = x99 + 1"))
        self.assertRegex("\n".join(definitions[-2:]), r"^v = \[[1; ]{990,1000} …\n# and more")
        self.assertTrue((self.folder / "out/a.md").read_text().endswith("x4999 = x4998 + 1\n# and so on, to line 6002\n```\n"))

    def test_a_proof_says_what_it_rests_on(self) -> None:
        text = 'given n in 1..3\ngiven A in spd(n)\ngiven X in matrices(n, n)\nprove "a": X == inv(A) where A * X == I\n'
        text += 'u[0] = 2 * X\nv[0] = X\nu[k] = A * u[k-1]\nv[k] = A * v[k-1]\nprove "b": trace(u[n]) == 2 * trace(v[n])\n'
        text += 'prove "c": u[k] == 2 * v[k] for k in 0..n'
        algebra, induction, _ = (claim["findings"][0]["proof"] for claim in self.claims(self.write("a.case", text)))
        self.assertEqual(algebra["premises"], ["A * X == eye(n)", "inv(X) * X == I for X = A"])
        self.assertEqual((algebra["statement"][-1], algebra["provisos"][0]), ("proved X == inv(A)", "assuming A * X == I"))
        self.assertRegex(induction["invariants"][0], r"^u\[j\] == 2 \* v\[j\]")

    def test_a_counterexample_of_any_size_is_a_failure(self) -> None:
        (claim,) = self.claims(self.write("a.case", 'given v in vectors(1000001)\ncheck "c": v\' * v > 0'), code=1)
        self.assertEqual(claim["findings"][0]["counterexample"][0]["value"].count("0"), 1000001)
