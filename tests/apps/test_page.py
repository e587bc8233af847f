"""report.html in headless Chromium.

test_page.py PROGRAM RANKS
"""

import re
import shutil

from program import FILL_TIME, ProgramTest, main
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait
from vtkmodules.vtkIOImage import vtkPNGReader

DUCT = """\
physics: flow
mesh: {box: {size: [10 mm, 10 mm, 40 mm], cells: [9, 9, 21]}}
fluid: {density: 1000, viscosity: 100}
boundaries:
  zmin: {type: inlet, pressure: 2 bar}
  zmax:
    type: outlet
    zones:
      left: {box: [[0, 0], [2 mm, 10 mm]]}
      rest: {box: [[2 mm, 0], [10 mm, 10 mm]]}
  default: {type: wall}
"""

# It has no GPU to draw with, and must not reach for the network.
BROWSER_OPTIONS = [
    "--headless=new",
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--window-size=1400,1000",
]


class Page(ProgramTest):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for option in BROWSER_OPTIONS:
            options.add_argument(option)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        # The software renderer remarks on its own speed.
        remarks = [entry["message"] for entry in self.browser.get_log("browser")]
        self.assertEqual([remark for remark in remarks if "GPU stall" not in remark], [])

    def open(self, *settings, status=0):
        """Opens a copy that has none of the run's other files beside it."""
        self.run_with(*settings, status=status)
        self.browser.get(shutil.copy(self.output / "report.html", self.folder / "mailed.html").as_uri())
        self.stage = self.find("#part .stage")
        self.wait_for_frame_after(0)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [each.get_property("textContent") for each in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def frames(self):
        return int(self.stage.get_attribute("data-frames") or 0)

    def wait_for_frame_after(self, count):
        WebDriverWait(self.browser, 60).until(lambda _: self.frames() > count)

    def slide(self, selector, value):
        before = self.frames()
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.browser.execute_script(script, self.find(selector), value)
        self.wait_for_frame_after(before)

    def choose(self, selector, text):
        before = self.frames()
        Select(self.find(selector)).select_by_visible_text(text)
        self.wait_for_frame_after(before)

    def coloured_pixels(self, element=None):
        """How many are neither white, grey nor black."""
        path = str(self.folder / "shot.png")
        (element or self.stage).screenshot(path)
        reader = vtkPNGReader()
        reader.SetFileName(path)
        reader.Update()
        pixels = memoryview(reader.GetOutput().GetPointData().GetScalars()).tolist()
        return sum(max(pixel[:3]) - min(pixel[:3]) > 30 for pixel in pixels)

    def reading(self, x=0):
        """The numbers shown with the pointer `x` pixels right of the view's middle: the value, and then the place."""
        ActionChains(self.browser).move_to_element(self.stage).move_by_offset(x, 1).perform()
        return [float(number) for number in re.findall(r"-?[\d.]+(?:e[-+]?\d+)?", self.find("#part .reading").text)]

    def test_the_first_screen_has_the_answer(self):
        self.open("resin.gel_time=10 min")
        self.assertEqual(self.find("h1").text, "The part fills in 2 min 36 s, with 7 min 24 s to spare before gel.")
        self.assertIn("gel_time: 10 min", self.find("pre").text)
        self.assertGreater(self.coloured_pixels(self.find("#plots canvas")), 100)

    def test_the_slider_plays_the_front(self):
        self.open()
        full = self.coloured_pixels()
        self.assertGreater(full, 50_000)
        self.slide("#time", 0.25)
        self.assertAlmostEqual(self.coloured_pixels() / full, 0.5, delta=0.03)

    def test_the_pointer_reads_the_value_under_it(self):
        self.open()
        for offset in 0, 150:
            seconds, x, _, _ = self.reading(offset)
            self.assertAlmostEqual(seconds, FILL_TIME * (x / 500) ** 2, delta=0.01 * FILL_TIME)
        self.choose("#field", "Pressure")
        self.assertIn("2 bar", self.texts("#part .ticks span"))

    def test_dragging_turns_the_part(self):
        self.open()
        face_on, before = self.coloured_pixels(), self.frames()
        ActionChains(self.browser).drag_and_drop_by_offset(self.stage, 0, 80).perform()
        self.wait_for_frame_after(before)
        self.assertLess(self.coloured_pixels(), 0.8 * face_on)

    def test_a_name_that_looks_like_markup_stays_text(self):
        name = "</script><script>alert(1)</script>"
        self.open(
            "mesh.groups={'<script>': {plane: {x: min}}}",
            "gates={'<script>': {pressure: 2 bar}}",
            f"sensors={{'{name}': [0.3, 0.05, 0]}}",
        )
        self.assertEqual(self.texts("#part .label"), ["gate <script>", name])
        self.assertIn("<script>", self.texts("th"))
        self.assertIn(name, self.texts("th"))

    def test_a_die_has_a_cut_an_outlet_map_and_its_balance(self):
        self.deck.write_text(DUCT)
        self.open()
        self.assertGreater(self.coloured_pixels(self.find("#outlets .stage")), 10_000)
        self.assertIn("Balance of the limbs", self.texts("figcaption"))
        self.choose("#field", "Velocity")
        on_the_wall = self.reading()[0]
        self.choose("#cut", "across x")
        # A square duct's peak is 0.07367 G a² / mu.
        self.assertAlmostEqual(self.reading()[0], 0.07367 * 5e6 * 1e-4 / 100 * 1e3, delta=15)
        self.assertLess(on_the_wall, 150)

    def test_a_study_is_plotted(self):
        self.open(
            "study={vary: {p: {key: gates.xmin.pressure, min: 1 bar, max: 3 bar, steps: 5}}, minimize: fill_time}"
        )
        self.assertIn("The best of 5 runs has p 3 bar", self.find("h1").text)
        self.assertTrue(any("against p" in caption for caption in self.texts("figcaption")), self.texts("figcaption"))

    def test_a_run_that_fails_has_a_page_too(self):
        self.open("solver.linear={preconditioner: none, max_iterations: 2}", status=3)
        self.assertIn("failed", self.find("h1.bad").text)


if __name__ == "__main__":
    main()
