"""Works the HTML report in a browser, with its mouse and keys."""

import json
from typing import Any

from browser import BrowserTest
from support import SOURCE

SHIPPED = SOURCE / "reports/index.html"
BELIEF_ID = "figures/chain.the-belief-about-the-temperature-node-by-node"
BELIEF = f'[id="{BELIEF_ID}"]'
# As WebDriver names them.
TAB, SHIFT, END, HOME, RIGHT = "\ue004", "\ue008", "\ue010", "\ue011", "\ue014"


def shipped_items() -> list[Any]:
    report = json.loads((SOURCE / "reports/report.json").read_text())
    return [item for case in report["cases"] for item in case["claims"] + case["displays"]]


class Page(BrowserTest):
    def search(self, text: str) -> list[str]:
        self.find("#Search").clear()
        self.find("#Search").send_keys(text)
        return list(self.value_of("shown('.item').map((item) => item.id)"))

    def figure_state(self, item: str) -> Any:
        """What the controls say, and the settings of the frames that are drawn."""
        return self.value_of(
            """[all(arguments[0] + " .controls label").map((label) => label.querySelector("output").value || label.children[0].value),
                all(arguments[0] + " .frame").filter((one) => box(one).width > 0).map((one) => JSON.parse(one.dataset.setting))]""",
            item,
        )

    def test_it_opens_on_the_five_identities(self) -> None:
        self.visit(SHIPPED)
        self.assertEqual(self.texts("#Overview h2")[0], "Headlines")
        self.assertLess(self.value_of("box(all('#Headlines tbody tr').pop()).top"), 900)
        rows = self.value_of("all('#Headlines tbody tr').map((row) => all('td', row).map((cell) => cell.textContent))")
        self.assertEqual(len(rows), 5)
        for row in rows:
            self.assertRegex("|".join(row), r"^proved.*certificate\|exact.*two-by-two\|sampled.*\|modular.*\|within.*e-1\d / 1e-")
        self.assertEqual(self.texts("nav h3"), [f"cases/{folder.name}/" for folder in sorted((SOURCE / "cases").iterdir())])

    def test_a_late_failure_comes_first(self) -> None:
        passes = "".join(f'check "{k}": {k} == {k}\n' for k in range(300))
        late = 'given X in spd(2)\nE = [1, 2; 3, 4]\ncheck "late": trace(X * E) < 0\n'
        self.report_on(passes + 'check "open": chi2quantile(0.5, 2) == 1\n' + late, code=1)
        self.assertLess(self.value_of("box(all('article')[0]).bottom"), 900)
        self.assertRegex(self.texts("article")[0], r"^latea.case:304check: .*X =1001left 5, right 0.*E = \[1, 2; 3, 4\]")
        self.follow("1 undecided")
        self.assert_at_the_top("#Undecided")
        self.follow("1 failed")
        self.assert_at_the_top("#Failed")
        self.follow("a.case:304")
        self.soon(lambda: self.texts(".current") == ['check "late": trace(X * E) < 0'])
        self.assertTrue(self.value_of("box(all('.current')[0]).top >= barEnd() && box(all('.current')[0]).bottom <= innerHeight"))

    def test_a_proof_and_a_refutation_explain_themselves(self) -> None:
        self.visit(SHIPPED, "#solution/every-step.parseval")
        said = self.find('[id="solution/every-step.parseval"]').text
        self.assertRegex(said, r"(?s)Certificate.*for every spd n×n real matrix A.*proved sum.*invariants.*g.y\[i\]' \* g.u\[j\] == 0")
        self.visit(SHIPPED, "#errata/best-action.v16-no-action-removes-more-energy-than-the-residual")
        self.assertRegex(self.find(".current").text, r"(?s)left 169/10, right 25.*E = \[1, -1; -1, 2\]\nremoved\(A, b, s\) =")

    def test_every_link_leads_somewhere(self) -> None:
        self.visit(SHIPPED)
        ids = self.value_of("all('[id]').map((one) => one.id)")
        self.assertEqual(len(ids), len(set(ids)))
        links = set(self.value_of("all('a').map((one) => one.getAttribute('href'))")) - {f"#{name}" for name in ids}
        self.assertEqual([link for link in links if not (SHIPPED.parent / link).is_file()], [])

    def test_the_legend_adds_up_and_no_column_is_named_for_a_grade(self) -> None:
        self.visit(SHIPPED)
        self.assertEqual(f"{sum(map(int, self.texts('dt b')))} passed", self.texts(".tally a")[0])
        self.assertEqual(set(self.texts(".head .cell")) & set(self.texts(".badge")), set())

    def test_filters_count_their_results_and_show_the_first(self) -> None:
        items = shipped_items()
        proofs = sum(item["kind"] == "prove" for item in items)
        self.visit(SHIPPED, "#systems/two-by-two")
        self.assertEqual(len(self.texts(".item")), len(items))
        self.choose("#Verdict", "proved")
        self.assertEqual((len(self.texts(".item")), self.texts("#Count")), (proofs, [f"{proofs} of {len(items)}"]))
        self.assert_at_the_top(".case")
        self.assertEqual(len(self.search("WOODBURY")), 1)
        self.assert_at_the_top(".case")
        self.choose("#Verdict", "fail")
        self.assertEqual((self.texts(".case"), self.texts("#Count")), ([], [f"0 of {len(items)}"]))
        self.assert_at_the_top("#Nothing")

    def test_search_takes_what_a_reader_types(self) -> None:
        self.visit(SHIPPED)
        self.assertEqual(self.search("poisson parseval"), ["large/poisson-10000.parseval", "large/poisson-1024.parseval"])
        for text in ("R=chol", "r == CHOL"):
            self.assertIn("systems/chain.r-chol", self.search(text))
        for text in ("Sigma0", "Σ₀", "sigma_0 y=s"):
            self.assertIn("systems/chain.y-s", self.search(text))
        self.assertEqual({name.split(".")[0] for name in self.search("unaffordable prior")}, {"solution/conjugate-gradients"})
        self.assertIn("systems/two-by-two.parseval", self.search("2x2"))
        self.assertTrue(any(name.startswith("errata/gram-schmidt") for name in self.search("gram-schmidt")))

    def test_the_address_holds_the_view(self) -> None:
        view = """[all("#Verdict, #Search").map((one) => one.value), shown(".item").map((one) => [one.id, one.open])]"""
        self.visit(SHIPPED)
        self.choose("#Verdict", "exact")
        found = self.search("R = chol & more?#")
        self.assertEqual(found, [])
        self.browser.refresh()
        self.assertEqual(self.value_of(view)[0], ["exact", "R = chol & more?#"])
        found = self.search("parseval")
        for name in (found[0], found[-1]):
            self.click(self.find(f'[id="{name}"] > summary'))
            self.soon(lambda: f"#{name}?" in self.browser.current_url)
        before, scrolled, address = self.value_of(view), self.value_of("scrollY"), self.browser.current_url
        self.assertEqual([name for name, is_open in before[1] if is_open], [found[0], found[-1]])
        self.browser.refresh()
        self.soon(lambda: abs(self.value_of("scrollY") - scrolled) < 2)
        self.assertEqual(self.value_of(view), before)
        self.visit(SHIPPED, address[address.index("#"):])
        self.assertEqual(self.value_of(view), before)
        self.assertTrue(self.value_of("box(all('.current')[0]).top >= barEnd() && box(all('.current')[0]).top < innerHeight"))

    def test_an_address_of_another_report_does_no_harm(self) -> None:
        self.visit(SHIPPED, f"#gone%?verdict=gone&open=gone&{BELIEF_ID}=gone&{BELIEF_ID}=99")
        self.assertEqual(len(self.texts(".item")), len(shipped_items()))
        self.assertEqual(self.figure_state(BELIEF), [["greedy", "32"], [["greedy", "32"]]])

    def test_back_finds_controls_and_picture_in_agreement(self) -> None:
        self.visit(SHIPPED)
        self.choose("#Verdict", "plot")
        self.choose(f"{BELIEF} select", "random")
        self.find(f"{BELIEF} input").send_keys(HOME, RIGHT)
        self.browser.get(self.write("elsewhere.html", "<p>elsewhere").as_uri())
        for come_back in (self.browser.back, self.browser.refresh):
            come_back()
            self.assertEqual(self.figure_state(BELIEF), [["random", "1"], [["random", "1"]]])
            self.assertEqual(self.find("#Verdict").get_property("value"), "plot")
            self.assertEqual(len(self.texts(".item")), sum(item["kind"] == "plot" for item in shipped_items()))

    def test_a_dragged_slider_reaches_the_address(self) -> None:
        self.visit(SHIPPED, "#" + BELIEF_ID)
        self.drag(self.find(f"{BELIEF} input"), 200)
        self.browser.refresh()
        self.assertEqual(self.figure_state(BELIEF), [["greedy", "32"], [["greedy", "32"]]])

    def test_the_contents_lead_to_what_a_filter_hides(self) -> None:
        self.visit(SHIPPED)
        found = self.search("woodbury")
        self.follow("The heated rod in pictures")
        self.assert_at_the_top('[id="figures/chain"]')
        self.assertEqual(self.find("#Search").get_property("value"), "")
        self.browser.back()
        self.soon(lambda: self.value_of("shown('.item').map((item) => item.id)") == found)
        self.follow("Inverses of sums and of blocks, proved for every size")
        self.assert_at_the_top(".case")
        self.assertEqual(self.find("#Search").get_property("value"), "woodbury")

    def test_the_focus_stays_below_the_bar(self) -> None:
        for width in (1280, 390):
            self.visit(SHIPPED, "#matrix/noise", width)
            self.value_of("all('[id=\"matrix/noise\"] summary')[0].focus()")
            for _ in range(40):
                self.browser.switch_to.active_element.send_keys(SHIFT, TAB)
                self.assertGreaterEqual(self.value_of("box(document.activeElement).top - barEnd()"), 0)

    def test_it_fits_a_phone_and_loads_nothing(self) -> None:
        self.visit(SHIPPED, width=390)
        self.value_of("all('details').forEach((one) => { one.open = true; })")
        self.assertEqual(self.value_of("[document.documentElement.scrollWidth, performance.getEntriesByType('resource')]"), [390, []])
        self.assertGreater(len(self.texts("mfrac")), 0)
        self.assert_figures_are_whole()

    def assert_figures_are_whole(self) -> None:
        """All of each lies on the screen, and its labels are of a readable size and apart."""
        faults = self.value_of("""all("figure").flatMap((figure) => {
            const labels = all("text", figure).map(box), parts = shown("text, path, label", figure).map(box);
            const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            const fits = parts.every((part) => part.left >= 0 && part.right <= innerWidth);
            const reads = labels.every((label) => label.height >= 13 && !labels.some((other) => meet(label, other)));
            return fits && reads && labels.length >= 4 ? [] : [figure.closest("details").id];
        })""")
        self.assertEqual(faults, [])

    def test_many_series_look_different(self) -> None:
        lines = ", ".join(f'{"points" if k % 3 else "line"}("series {k}", [0, {k}; 3000000, {k}/1e9])' for k in range(30))
        self.report_on(f'check "t": 1 == 1\nplot "p": axes("{"a long name " * 9}", "y"), {lines}', width=390)
        looks = self.value_of("""all(".series path").map(getComputedStyle).map((style) =>
            [style.stroke, style.strokeDasharray, style.strokeLinecap, style.strokeWidth].join())""")
        self.assertEqual(len(set(looks)), 30)
        self.assert_figures_are_whole()

    def test_every_setting_of_the_controls_has_a_frame(self) -> None:
        self.report_on('check "t": 1 == 1\nplot "p": line("l", [0, 0; 1, k]) for m in [7/2, 9, 1/2], k in floor(m / 2)..floor(m)')
        self.choose(".controls select", "9")
        self.find(".controls input").send_keys(END)
        self.assertEqual(self.figure_state("figure"), [["9", "9"], [["9", "9"]]])
        for choice, nearest in (("7/2", "3"), ("1/2", "0"), ("9", "4")):
            self.choose(".controls select", choice)
            self.assertEqual(self.figure_state("figure"), [[choice, nearest], [[choice, nearest]]])

    def test_zero_lies_off_a_logarithmic_scale(self) -> None:
        for last, label in (("0", "0"), ("-1", "≤ 0")):
            self.report_on(f'check "t": 1 == 1\nplot "p": axes("k", "e", log = true), line("e", [1, 0.5; 2, 0.02; 3, {last}])')
            self.assertEqual((self.texts("text.x"), self.texts("text.y")), (["1", "2", "3"], ["1e-2", "1e-1", "1e0", label]))
            self.assertGreater(self.value_of("box(all('.box .line')[0]).bottom - box(all('.grid')[0]).bottom"), 15)

    def test_a_tiny_number_is_not_drawn_as_zero(self) -> None:
        self.report_on('check "t": 1 == 1\nplot "p": axes("k", "e", log = true), line("e", [1, 1; 2, 1e-400])')
        self.assertEqual((self.texts(".strip"), self.texts("text.y")[0]), ([], "1e-300"))

    def test_a_very_large_counterexample_stays_on_the_page(self) -> None:
        self.report_on('given B in matrices(200, 200)\ncheck "c": rank(B) < 200\nshow "s": hilbert(40) / 99991', code=1, width=390)
        self.assertEqual(self.texts("article small"), [" (the first 12×12 of 200×200)"])
        self.assertLess(self.value_of("box(all('article')[0]).height"), 700)
        self.assertEqual(self.value_of("document.documentElement.scrollWidth"), 390)
        self.assertGreater(self.value_of("Math.min(...all('mn').map((number) => box(number).width / number.textContent.length))"), 6)
