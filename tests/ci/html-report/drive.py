"""Hovers, sorts and filters a report as its reader would, with names that are meant to break out of it."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

MARKUP = "</template></script><img src=x onerror=document.title='broken'>"
HOSTILE = [MARKUP, "@user #12 a@b.invalid https://a.invalid www.a.invalid", "a\x1b\x9b\u202eb\ufffe"]
SIZES = [1 << 16, 1 << 20, 1 << 24, 1 << 28]


def write_results(path: Path, slowdown: float) -> None:
    """A nanosecond an element. Only the largest size of the first name is slowed down."""
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["Benchmark", "Device Name", "Kind", "Elements", "Samples", "GPU Time (sec)", "Noise"])
        for kind in [*HOSTILE, "plain"]:
            for size in SIZES:
                factor = slowdown if (kind, size) == (MARKUP, SIZES[-1]) else 1
                table.writerow(["scan", "GPU", kind, size, 500, size * 1e-9 * factor, 0.001])


def output_of(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


class Report(unittest.TestCase):
    folder: Path
    browser: webdriver.Chrome

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_results(cls.folder / "ref.csv", 1)
        write_results(cls.folder / "cmp.csv", 1.25)
        cls.run_on_both("report", "--title", MARKUP, "--notes", MARKUP, "-o", cls.folder / "report.html")

        options = webdriver.ChromeOptions()
        options.add_argument("--headless")
        options.add_argument("--window-size=1366,1400")
        options.add_argument("--disable-background-networking")
        options.add_argument("--no-proxy-server")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium does not start as root otherwise.
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    @classmethod
    def run_on_both(cls, command: str, *options: str | Path) -> str:
        return output_of("kernelscope", command, cls.folder / "ref.csv", cls.folder / "cmp.csv", *options)

    def setUp(self) -> None:
        self.browser.get((self.folder / "report.html").as_uri())

    def tearDown(self) -> None:
        # A script error, or anything that the content policy had to block, would be logged.
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.browser.title, MARKUP)

    def column(self, name: str) -> list[str]:
        headings = [heading.text for heading in self.browser.find_elements(By.CSS_SELECTOR, "#diff th")]
        cells = f"#diff td:nth-child({headings.index(name) + 1})"
        return [cell.text for cell in self.browser.find_elements(By.CSS_SELECTOR, cells)]

    def rows_kept_by(self, words: str) -> int:
        self.browser.find_element(By.CSS_SELECTOR, "nav input").send_keys(Keys.CONTROL, "a", Keys.NULL, words)
        return len(self.browser.find_elements(By.CSS_SELECTOR, "#diff tbody tr"))

    def test_names_stay_text_and_every_chart_loads(self) -> None:
        self.assertEqual(self.browser.find_element(By.CLASS_NAME, "notes").text, MARKUP)
        self.assertIn(MARKUP, self.column("Kind"))
        self.assertIn("a \ufffdb\ufffd", self.column("Kind"))
        images = self.browser.find_elements(By.TAG_NAME, "img")
        self.assertEqual(len(images), len(self.browser.find_elements(By.TAG_NAME, "figure")))
        self.assertNotIn(0, [image.get_property("naturalWidth") for image in images])

    def test_a_hover_names_the_row_under_the_pointer(self) -> None:
        image = self.browser.find_element(By.CSS_SELECTOR, "#diff img")
        tooltip = self.browser.find_element(By.ID, "tooltip")
        texts = []
        for y in range(-image.size["height"] // 2 + 4, 0, 8):
            ActionChains(self.browser, duration=0).move_to_element_with_offset(image, 0, y).perform()
            texts.append(tooltip.text)
        rows = [text for text in texts if "Elements=" in text]
        self.assertIn(MARKUP, rows[0])
        self.assertIn("+25.00%", rows[0])
        self.assertGreater(len(set(rows)), 3)
        ActionChains(self.browser).move_to_element(self.browser.find_element(By.TAG_NAME, "h1")).perform()
        self.assertFalse(tooltip.is_displayed())

    def test_a_heading_sorts_by_value_up_then_down_then_as_it_was(self) -> None:
        as_written = self.column("Ref time")
        heading = self.browser.find_element(By.XPATH, "//*[@id='diff']//button[.='Ref time']")
        heading.click()
        self.assertEqual(self.column("Ref time")[::4], ["65.54 µs", "1.05 ms", "16.78 ms", "268.4 ms"])
        heading.send_keys(Keys.ENTER)
        self.assertEqual(self.column("Ref time")[::4], ["268.4 ms", "16.78 ms", "1.05 ms", "65.54 µs"])
        heading.click()
        self.assertEqual(self.column("Ref time"), as_written)

    def test_the_filter_has_the_words_of_the_application(self) -> None:
        rows_kept = {
            "slower": 1,
            "Verdict!=slower": 15,
            "PLAIN,@user": 8,
            "-Kind=plain Elements>=2^24": 6,
            "Elements=65536,2^20": 8,
            "Change>5%": 1,
            '"Ref time"<2ms': 8,
            "<img": 4,
            "[(*\\": 0,
        }
        self.assertEqual({words: self.rows_kept_by(words) for words in rows_kept}, rows_kept)
        self.assertEqual(self.browser.find_element(By.TAG_NAME, "output").text, "No row matches")
        self.assertEqual(self.rows_kept_by(Keys.BACKSPACE), 16)

    def test_a_comment_renders_with_no_link_mention_or_markup_from_a_name(self) -> None:
        comment = self.run_on_both("compare", "--markdown")
        html = output_of("cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", text=comment)
        self.assertEqual(html.count("<td>plain</td>"), len(SIZES))
        for live in ["<a ", "<img", "</script", "@user", "#12", "\x1b", "\x9b", "\u202e", "\ufffe"]:
            self.assertNotIn(live, html)


if __name__ == "__main__":
    unittest.main()
