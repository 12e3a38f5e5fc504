"""Headless Chromium, for the tests of the HTML report."""

import os
import shutil
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from support import ProgramTest, is_there

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CHROMEDRIVER = shutil.which("chromedriver")
QUIET = "gpu quic background-networking component-update sync".split()

HELPERS = """
const all = (selector, parent = document) => Array.from(parent.querySelectorAll(selector));
const shown = (selector, parent) => all(selector, parent).filter((one) => one.checkVisibility());
const box = (element) => element.getBoundingClientRect();
const barEnd = () => box(document.getElementById("Filters")).bottom;
"""


@unittest.skipUnless(CHROMIUM and CHROMEDRIVER and is_there("selenium"), "it needs Chromium, ChromeDriver and Selenium")
class BrowserTest(ProgramTest):
    """The tests of a class share a browser. An error in the page's script fails the test."""

    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        from selenium import webdriver
        from selenium.webdriver.chrome.service import Service

        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        options.ignore_local_proxy_environment_variables()
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        for argument in ["--headless", "--no-first-run", *(f"--disable-{name}" for name in QUIET), *as_root]:
            options.add_argument(argument)
        cls.browser = webdriver.Chrome(service=Service(CHROMEDRIVER), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual([line for line in self.browser.get_log("browser") if line["level"] == "SEVERE"], [])

    def visit(self, page: Path, fragment: str = "", width: int = 1280) -> None:
        """As a reader who has not been there before."""
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": width < 600}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.browser.get("about:blank")
        self.browser.get(page.as_uri() + fragment)

    def report_on(self, text: str, code: int = 0, width: int = 1280) -> None:
        self.write("a.case", text)
        self.parseval("check", "a.case", "--report", "out", code=code)
        self.visit(self.folder / "out/index.html", width=width)

    def value_of(self, expression: str, *arguments: Any) -> Any:
        return self.browser.execute_script(f"{HELPERS} return {expression};", *arguments)

    def find(self, selector: str) -> Any:
        return self.browser.find_element("css selector", selector)

    def texts(self, selector: str) -> Any:
        return self.value_of("shown(arguments[0]).map((one) => one.textContent)", selector)

    def click(self, element: Any) -> None:
        self.value_of("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def follow(self, text: str) -> None:
        self.click(self.browser.find_element("link text", text))

    def choose(self, menu: str, value: str) -> None:
        from selenium.webdriver.support.select import Select

        Select(self.find(menu)).select_by_value(value)

    def drag(self, element: Any, pixels: int) -> None:
        from selenium.webdriver import ActionChains

        ActionChains(self.browser).drag_and_drop_by_offset(element, pixels, 0).perform()

    def soon(self, is_so: Callable[[], object]) -> None:
        """Waits for what follows an event."""
        for _ in range(300):
            if is_so():
                return
            time.sleep(0.05)
        self.fail(f"that did not happen, at {self.browser.current_url}")

    def assert_at_the_top(self, selector: str) -> None:
        """The first such element that is shown begins just below the bar."""
        self.soon(lambda: 0 <= self.value_of("box(shown(arguments[0])[0]).top - barEnd()", selector) < 40)
