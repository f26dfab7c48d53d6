"""The live page in Chromium: its size, its start, its frames, and its answer to a tap."""

import tempfile
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from itertools import pairwise
from pathlib import Path
from statistics import median

from explorer.live.export.packing import unpacked
from explorer.live.export.runtime import kept
from tests.benchmarks.timing import median_times, row, shown
from tests.browser import chromium, export
from tests.live.browsers import LAPTOP, PHONE, Chromium, serving
from tests.programs.library import changed

SLOWED = 4
# Pyodide as its own docs start it.
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
await python.loadPackage("./numpy-0-py3-none-any.whl");
python.runPython("import numpy");
postMessage(0);"""
BARE = """<body><script>
new Worker("worker.mjs", { type: "module" }).onmessage = () => document.body.classList.add("ready");
</script>"""
# Chromium can slow only the page's own thread. So each answer of a worker is held back, until a slowed worker
# would have had it. `painted` and `answered` get the times at which Python's frames are on the screen.
SLOW_WORKER = """Object.assign(window, { painted: [], answered: [], slowed: 1 });
window.Worker = class extends Worker {
  sent = [];
  freeAt = 0;
  postMessage(message) {
    if (typeof message == "string") this.sent.push([performance.now(), message.includes('"tap"')]);
    super.postMessage(message);
  }
  set onmessage(take) {
    super.onmessage = (event) => {
      if (!event.data.frame) return take(event);
      const [at, holdsATap] = this.sent.shift(), list = holdsATap ? answered : painted;
      this.freeAt = Math.max(at, this.freeAt) + slowed * event.data.milliseconds;
      setTimeout(() => {
        take(event);
        if (event.data.frame.includes('"boards"'))
          requestAnimationFrame(() => setTimeout(() => list.push(performance.now())));
      }, this.freeAt - performance.now());
    };
  }
};
addEventListener("click", (event) => (window.tapped = event.timeStamp), true);"""


def _verdict(target, is_met):
    return f"{target}: {'met' if is_met else 'MISSED'}"


def _start(browser, address):
    student = Chromium.of(browser, LAPTOP)
    student.go(address)
    student.page.wait_for_selector("body.ready", state="attached", timeout=90_000)
    student.context.close()


def _slowed(browser, page, size):
    student = Chromium.of(browser, size)
    student.page.add_init_script(SLOW_WORKER)
    student.open(page.as_uri()).settle()
    student.context.new_cdp_session(student.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    student.evaluate(f"slowed = {SLOWED}")
    return student


def _wait(student):
    """Not `settle`, whose looks would take the page's time."""
    student.page.wait_for_timeout(100)
    student.evaluate(
        "new Promise((done) => setInterval(() => document.body.matches('.thinking') || done(), 300))"
    )


def _frames(student):
    """Returns the times between the browser's frames, and between new pictures, while searches play."""
    gaps, pictures = [], []
    student.evaluate(
        "window.ticks = []; (function tick(now) { ticks.push(now); requestAnimationFrame(tick); })(0)"
    )
    for ends in (("a1", "h8"), ("c2", "g7"), ("h1", "g2"), ("b8", "g1")):
        student.tap(*ends)
        student.evaluate("ticks = []; painted = []")
        _wait(student)
        ticks, painted = student.evaluate("[ticks, painted]")
        gaps += [later - earlier for earlier, later in pairwise(ticks)]
        pictures += [later - earlier for earlier, later in pairwise(painted) if later > earlier + 1]
    return gaps, pictures


def _taps(student):
    """Every other tap comes while the last search is still playing."""
    student.fill(Size="300")
    _wait(student)
    board, times = (
        student.evaluate(
            "(scrollTo(0, 0), document.querySelector('.hands').getBoundingClientRect().toJSON())"
        ),
        [],
    )
    for number in range(20):
        share = 0.1 + 0.8 * (number % 2) + number / 400
        student.evaluate("answered = []")
        student.tap_at(board["x"] + share * board["width"], board["y"] + share * board["height"])
        student.page.wait_for_timeout(1000)
        times.append(student.evaluate("answered[0] - tapped"))
    return times


def _first_mistake(browser, page):
    student = Chromium.of(browser, LAPTOP).open(f"{page.as_uri()}#start=c2&end=g7&tab=your-code")
    student.type_into("editor", changed("popleft()", "pop()"))
    student.page.wait_for_timeout(5000)  # as the student reads it

    def run():
        student.tap("Run")
        student.until(
            lambda: (
                student.page.locator(".transport:not(.idle)").count()
                and "Run" not in student.text(".caption")
            )
        )

    (seconds,) = median_times(1, run)
    student.context.close()
    return seconds


def run(folder):
    with redirect_stdout(StringIO()):
        page = export(folder / "live.html", "--live")
    size = page.stat().st_size / 1e6
    row("size of a live page", f"{size:.1f} MB", _verdict("at most 15 MB", size <= 15))
    runtime = {pin.name: data for pin, data in kept().items()}
    files = unpacked("npm", runtime["pyodide"]) | {
        "worker.mjs": BARE_WORKER.encode(),
        "bare.html": BARE.encode(),
    }
    for name, data in (files | {"numpy-0-py3-none-any.whl": runtime["numpy"]}).items():
        (folder / name).write_bytes(data)
    with chromium() as browser, serving(folder) as (site, _):
        ours, bare = median_times(
            5, *(partial(_start, browser, f"{site}/{name}.html") for name in ("live", "bare"))
        )
        row(
            f"its start, beside bare Pyodide with NumPy ({shown(bare)})",
            f"{shown(ours)}, {ours / bare:.2f}× that",
            _verdict("at most 1.5×", ours <= 1.5 * bare),
        )
        for name, size in (("phone", PHONE), ("laptop", LAPTOP)):
            student = _slowed(browser, page, size)
            gaps, pictures = _frames(student)
            share = sum(gap < 33 for gap in gaps) / len(gaps)
            row(
                f"frames under 33 ms on 8 × 8, {name}, slowed", f"{share:.1%}", _verdict("99%", share >= 0.99)
            )
            row("the time between new pictures there", f"{median(pictures):.0f} ms at the median", "")
            taps = _taps(student)
            row(
                f"a tap on 300 × 300, {name}, slowed",
                f"{median(taps):.0f} ms, and {max(taps):.0f} ms at worst",
                _verdict("100 ms", max(taps) <= 100),
            )
            student.context.close()
        row("from Run to a faulty program's search on 8 × 8", shown(_first_mistake(browser, page)), "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run(Path(name))
