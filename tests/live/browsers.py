"""A live page in Chromium or in Firefox, behind the same few hands: a finger or a mouse, and keys."""

import json
import shutil
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from tempfile import TemporaryDirectory
from threading import Thread

import pytest

PHONE, LAPTOP = (390, 720), (1366, 768)
FOLLOWS = 4  # in the document, as compareDocumentPosition says it
_KEYS = {
    **{"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "Shift": "\ue008", "Control": "\ue009"},
    **{"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"},
    **{"End": "\ue010", "Home": "\ue011", "Space": " "},
}
_FIND = """(name) => [...document.querySelectorAll("button, label, select, input, textarea, .cm-content")]
  .filter((it) => it.checkVisibility({ visibilityProperty: true }))
  .find((it) => it.matches(".cm-content") ? name == "editor"
    : [it.dataset.square, it.ariaLabel, (it.matches("label") ? it.firstChild : it).textContent]
      .includes(name))"""


@contextmanager
def serving(folder):
    """Yields the address of a server of our own, and the paths that it is asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


class Hands:
    """A phone is touched, and anything larger has a mouse."""

    def value(self, function, *arguments):
        return self.evaluate(f"({function})(...{json.dumps(arguments)})")

    def until(self, get, seconds=60):
        """The limit is only there to end a test that has failed."""
        deadline = time.monotonic() + seconds
        while not (value := self.evaluate(get) if isinstance(get, str) else get()):
            assert time.monotonic() < deadline, (get, self.text())
            time.sleep(0.03)
        return value

    def open(self, address, waits=True):
        self.go(address)
        self.until("!!document.querySelector('.picture svg')")
        return self.ready() if waits else self

    def ready(self):
        self.until("!!document.querySelector('body.ready, .failure')")
        assert not self.text(".failure")
        return self

    def settle(self):
        self.until("!document.body.matches('.thinking')")

    def text(self, selector="body"):
        return " ".join(self.value("(it) => document.querySelector(it)?.innerText ?? ''", selector).split())

    def shows(self, words, selector=".caption"):
        return self.until(lambda: words in (text := self.text(selector)) and text)

    def box(self, name):
        return self.until(
            f"""(() => {{ const it = ({_FIND})({json.dumps(name)});
            (it?.closest(".editor") ?? it)?.scrollIntoView({{ block: "nearest", behavior: "instant" }});
            lastTap = null; // no hand is so quick
            return (it?.closest(".editor") ?? it?.control ?? it)?.getBoundingClientRect().toJSON(); }})()"""
        )

    def middle(self, name):
        box = self.box(name)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *names):
        """As a hand would, it waits for a control to stand still."""
        for name in names:
            before = None
            while before != (before := self.middle(name)):
                self.evaluate(
                    "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
                )
            self.tap_at(*before)

    def tab_to(self, name):
        """By the keys alone."""
        self.box(name)
        for _ in range(40):
            target = f"(it => it.control ?? it)(({_FIND})({json.dumps(name)}))"
            way = self.evaluate(f"document.activeElement.compareDocumentPosition({target})")
            if not way:
                return
            is_writing = self.evaluate("document.activeElement.matches('.cm-content')")
            self.press(*["Escape"] * is_writing, "Tab" if way & FOLLOWS else "Shift+Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def type_into(self, name, text):
        self.tap(name)
        self.press("Control+a")
        self.insert(text)

    def fill(self, **fields):
        for label, text in fields.items():
            self.type_into(label, text)
            self.press("Enter")

    def choose(self, label, option):
        """A menu's list is the system's own, which no driver can touch."""
        self.box(label)
        chosen = self.value(
            f"""(label, text) => {{ const it = ({_FIND})(label), menu = it.control ?? it;
            menu.selectedIndex = [...menu.options].findIndex((option) => option.text == text);
            return menu.selectedIndex >= 0 && menu.dispatchEvent(new Event("change")); }}""",
            label,
            option,
        )
        assert chosen, option

    def paste(self, text):
        self.tap("Paste a maze or a graph…")
        self.insert(text)
        self.tap("Show it")

    @property
    def address(self):
        return self.evaluate("location.hash")


class Chromium(Hands):
    def __init__(self, context, size):
        self.context, self.has_touch, self.page, self.faults = context, size == PHONE, context.new_page(), []
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.evaluate, self.insert, self.picture = (
            self.page.evaluate,
            self.page.keyboard.insert_text,
            self.page.screenshot,
        )

    @classmethod
    def of(cls, browser, size, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        return cls(browser.new_context(viewport=viewport, has_touch=True, **options), size)

    def go(self, address):
        self.page.goto(address, wait_until="commit")

    def tap_at(self, x, y):
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(x, y)

    def drag(self, *paths):
        """Each path is one finger's points. They move together."""
        if not self.has_touch:
            (first, *rest), mouse = paths[0], self.page.mouse
            mouse.move(*first)
            mouse.down()
            for point in rest:
                mouse.move(*point, steps=3)
            mouse.up()
            return
        session = self.context.new_cdp_session(self.page)
        for number, points in enumerate([*zip(*paths, strict=True), ()]):
            kind = ("touchMove" if number else "touchStart") if points else "touchEnd"
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            time.sleep(0.2)  # a quick one is a fling, and the next tap would only stop that

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


class Firefox(Hands):
    """Through WebDriver BiDi, which needs no driver beside the browser."""

    def __init__(self, line, size):
        self._line, self._numbers, self.has_touch, self.faults = line, count(), size == PHONE, []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]
        viewport = dict(zip(("width", "height"), size, strict=True))
        self._send("browsingContext.setViewport", context=self._context, viewport=viewport)

    def _send(self, method, **params):
        self._line.send(
            json.dumps({"id": (number := next(self._numbers)), "method": method, "params": params})
        )
        while (answer := json.loads(self._line.recv(90))).get("id") != number:
            self.faults.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, script):
        script = f"Promise.resolve({script}).then((it) => JSON.stringify(it ?? null))"
        done = self._send(
            "script.evaluate", expression=script, target={"context": self._context}, awaitPromise=True
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def go(self, address):
        self._send("browsingContext.navigate", context=self._context, url=address, wait="interactive")

    def picture(self):
        return b64decode(self._send("browsingContext.captureScreenshot", context=self._context)["data"])

    def _act(self, source):
        self._send("input.performActions", context=self._context, actions=[source])

    def tap_at(self, x, y):
        kind, ends = "touch" if self.has_touch else "mouse", ("pointerDown", "pointerUp")
        actions = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            *({"type": end, "button": 0} for end in ends),
        ]
        self._act({"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions})

    def press(self, *keys):
        actions = []
        for key in keys:
            held = [_KEYS.get(part, part) for part in key.split("+")]
            actions += [{"type": "keyDown", "value": part} for part in held]
            actions += [{"type": "keyUp", "value": part} for part in reversed(held)]
        self._act({"type": "key", "id": "keys", "actions": actions})

    def insert(self, text):
        self.press("Shift")  # a page may use the clipboard only after a key
        self.value("(text) => navigator.clipboard.writeText(text)", text)
        self.press("Control+v")


@contextmanager
def firefox(size):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox")
    connect = pytest.importorskip("websockets.sync.client").connect
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
                Thread(target=process.stderr.read, daemon=True).start()
                with connect(f"{address}/session", max_size=None, proxy=None) as line:
                    yield Firefox(line, size)
            finally:
                process.terminate()
