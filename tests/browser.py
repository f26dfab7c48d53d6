"""A student with a phone or a laptop: Chromium opens an exported page from its file."""

import shutil
from contextlib import contextmanager
from io import BytesIO

import pytest
from PIL import Image

from explorer.cli import main

PHONE, LAPTOP, PROJECTOR = (360, 640), (1366, 680), (1920, 1080)
SMALL_PHONE, ON_ITS_SIDE = (375, 553), (667, 331)  # what an iPhone SE leaves to a page
# Whatever has text, and is wider than its box or reaches out of the screen.
CLIPPED = """[...document.querySelectorAll("h1, h2, p, li, button, .place, nav span, input, .picture")]
  .filter((it) => it.checkVisibility() && !it.closest(".for-screen-readers, .chips, .zoomed"))
  .filter((it) => it.scrollWidth > it.clientWidth + 1 && it.tagName != "INPUT"
    || it.getBoundingClientRect().right > innerWidth + 1 || it.getBoundingClientRect().left < -1)
  .map((it) => it.textContent || it.tagName)"""
SEES = """(selectors) => selectors.every((selector) => {
  const all = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  return all.length && all.every((it) => {
    const { x, width, top, bottom } = it.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => it.contains(document.elementFromPoint(x + width / 2, y)));
  });
})"""
# An emulated GPU, the browser's own pages and spare processes would take more time than the tests.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess,RenderDocument"
_LEAN = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNUSED},PaintHolding"]


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_LEAN)


def export(path, *arguments):
    assert main(["export", str(path), *map(str, arguments)]) == 0
    return path


def names_for_screen_readers(page):
    """Of the buttons, cells and texts in Chromium's own accessibility tree."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    roles = "button", "cell", "StaticText"
    return [it["name"]["value"].strip() for it in nodes if not it["ignored"] and it["role"]["value"] in roles]


class Student:
    """A phone is touched, and anything larger has a mouse. An error or a request fails the test."""

    def __init__(self, browser, has_touch, **options):
        self.has_touch, self.has_begun = has_touch, False
        options = {"reduced_motion": "reduce"} | options
        self.context = browser.new_context(has_touch=has_touch, offline=True, **options)
        self.page, self.faults = self.context.new_page(), []
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        self.page.on("request", self._note)

    def _note(self, request):
        if not (request.is_navigation_request() or request.url.startswith("data:")):
            self.faults.append(request.url)

    def open(self, path, size=None):
        if self.has_begun:
            self.page.wait_for_timeout(250)  # Chromium stores in the background, and has no event for that
        if size:
            self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.page.goto(path.as_uri())
        self.page.wait_for_selector(".picture svg")
        self.has_begun = True
        return self

    def forget(self):
        """Leave the browser as a new one, which takes a third of the time."""
        for other in self.context.pages[1:]:
            other.close()
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.mouse.move(0, 0)
        self.has_begun = False

    def text(self, selector="body"):
        return " ".join(self.page.inner_text(selector).split())

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    def hit(self, locator):
        self.page.evaluate("lastTap = null")  # no hand is so quick
        (locator.tap if self.has_touch else locator.click)()

    def double_tap(self, locator, across=0.5):
        """Twice on one spot, whatever is there by then."""
        locator.scroll_into_view_if_needed()
        self.page.evaluate("lastTap = null")
        box = locator.bounding_box()
        spot = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
        self.page.mouse.dblclick(*spot)

    def tap_twice_slowly(self, locator, across=0.5):
        """The page is told that 600 ms have passed between the taps, however busy the machine is."""
        self.page.evaluate("lastTap = null")
        box = locator.bounding_box()
        spot = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
        self.page.mouse.click(*spot)
        self.page.evaluate(
            """([clientX, clientY]) => {
              const tap = new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true });
              lastTap.timeStamp = tap.timeStamp - 600;
              document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
            }""",
            spot,
        )

    def turn(self):
        width, height = self.page.viewport_size.values()
        self.page.set_viewport_size({"width": height, "height": width})
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector(".words")

    def click(self, *names):
        for name in names:
            self.hit(self.page.get_by_role("button", name=name).first)

    def square(self, name):
        return self.page.locator(f'[data-square="{name}"]')

    def choose(self, *squares):
        for name in squares:
            self.hit(self.square(name))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def board(self, number=0):
        return self.seen(self.page.locator(".stage .picture").nth(number))

    def seen(self, locator):
        """As it is on the screen."""
        return Image.open(BytesIO(locator.screenshot())).convert("RGB")

    def sees(self, *selectors):
        """Whether all of these are whole on the screen, with nothing over them, once the page has settled."""
        for _ in range(100):  # a board takes a frame or two to fit its room
            if self.page.evaluate(SEES, selectors):
                return True
            self.page.wait_for_timeout(50)
        return False

    def hears(self):
        return names_for_screen_readers(self.page)

    def check_layout(self):
        clipped = self.page.evaluate(CLIPPED)
        assert not clipped, clipped
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
