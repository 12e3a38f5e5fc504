"""What CI systems are told."""

import os
from xml.etree import ElementTree

from support import ProgramTest

CASE = 'include "part.inc"\n\ncheck "a, b: 100% ##[error]": 1 + 1 == 3\nshow "text": "::warning::x"\ncheck "fine": 1 == 1\n'


class ForCi(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("in/a,b.case", CASE)
        self.write("in/part.inc", '\ncheck "included": 1 / 0 == 1')

    def test_junit_has_places_times_and_causes(self) -> None:
        self.parseval("check", "in", "--junit", "out.xml", code=2)
        tests = list(ElementTree.parse(self.folder / "out.xml").iter("testcase"))
        places = [(test.get("file"), test.get("line")) for test in tests]
        self.assertEqual(places, [("in/part.inc", "2"), ("in/a,b.case", "3"), ("in/a,b.case", "5")])
        self.assertTrue(all(0 <= float(test.attrib["time"]) < 60 for test in tests))
        messages = [test[0].get("message") for test in tests[:2]]
        self.assertEqual(messages, ["1 / 0 == 1: division by zero", "1 + 1 == 3: false; left 2, right 3"])

    def test_github_annotations_keep_text_as_text(self) -> None:
        environment = {**os.environ, "GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(self.folder)}
        lines = self.parseval("check", "a,b.case", cwd=self.folder / "in", env=environment, code=2).splitlines()
        self.assertEqual(
            [line for line in lines if line.lstrip().startswith("::") or "##[" in line],
            [
                "::error file=in/part.inc,line=2,title=error%3A included::1 / 0 == 1: division by zero",
                "::error file=in/a%2Cb.case,line=3,title=fail%3A a%2C b%3A 100%25 ##[error]::1 + 1 == 3: false; left 2, right 3",
            ],
        )
        self.assertNotIn("::error", self.parseval("check", "in", code=2))
