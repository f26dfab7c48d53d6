"""`python -m tests.manual_pictures [NAME ...]` makes the pictures in docs/pictures/ again."""

import os
import sys
import tempfile
from contextlib import chdir
from datetime import date
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from explorer.cli import main
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.records import homework_of
from explorer.view.text import Font
from tests.browser import Student, chromium, export
from tests.codes import code
from tests.graph_oracle import TOWN
from tests.live.browsers import Chromium
from tests.programs.library import zipped
from tests.support import ROOT, until
from tests.test_pictures import CORNERS, SIZE, screen
from tests.user import User

FOLDER, PHONE = ROOT / "docs" / "pictures", (390, 720)
CLUB = ["Badger", "Bear", "Crane", "Deer", "Fox", "Hare", "Heron", "Lynx", "Mole", "Otter", "Owl", "Puffin"]
CLUB += ["Robin", "Seal", "Stoat", "Wren"]
MAZE = "6 9\n##.#####E\n#..#...#.\n#.##.#.#.\n#....#...\n#S######.\n##.......\n"
NO_LOWER_BOUND = """from collections import deque

STEPS = (-1, 0), (0, 1), (1, 0), (0, -1)
rows, columns = map(int, input().split())
maze = [input() for _ in range(rows)]
at = {maze[r][c]: (r, c) for r in range(rows) for c in range(columns)}
steps, queue = {at["S"]: 0}, deque([at["S"]])
while queue and at["E"] not in steps:
    row, column = queue.popleft()
    for down, right in STEPS:
        r, c = row + down, column + right
        if r < rows and 0 <= c < columns and maze[r][c] != "#":
            if (r, c) not in steps:
                steps[r, c] = steps[row, column] + 1
                queue.append((r, c))
print(steps.get(at["E"], -1))
"""


def seen(user):
    user.point((640, 2))
    user.wait(30)  # until any notice has gone
    return Image.frombytes("RGB", SIZE, user.pixels())


def side_by_side(shots):
    pictures = [Image.open(BytesIO(shot)) for shot in shots]
    whole = Image.new("RGB", (sum(it.width + 12 for it in pictures) + 12, pictures[0].height + 24), "#49505e")
    for number, picture in enumerate(pictures):
        whole.paste(picture, (12 + sum(it.width + 12 for it in pictures[:number]), 12))
    return whole


def projector():
    return screen("presenting-code")[0]


def graph():
    user = User(graph=TOWN, start="A", end="F")
    user.press("Home", *["Right"] * 5)
    return seen(user)


def puzzle():
    user = User(ready_sets()[1])
    user.paste(code(homework_of(ready_sets()[1]), {"Fox": (3, 3, 2, 3, 3, 3, -1, -1)}))
    user.click("Close", "Who is playing?", "Fox")
    for square in ("e1", "c2", "d4"):
        user.click(square)
        user.wait(1)
    return seen(user)


def results():
    chance, homework, user = Random(3), homework_of(ready_sets()[1]), User()
    user.click("Play", "Results", "Add names")
    user.paste("\n".join(CLUB))
    user.click("Add them")
    easy, hard, codes = (3, 3, 3, 3, 3, 2), (3, 2, 2, 1, 1, 0), []
    for name in CLUB[:6] + CLUB[7:]:
        marks = [chance.choice(hard if number in (5, 7) else easy) for number in homework.numbers]
        codes.append(code(homework, {name: marks}, date(2027, 1, chance.randint(4, 8))))
    user.paste("\n".join(codes))
    return seen(user)


def your_code():
    Path("maze.py").write_text(NO_LOWER_BOUND)
    Path("maze.txt").write_text(MAZE)
    user = User()
    user.drop(Path("maze.py").resolve())
    user.click("Run")
    user.settle()
    user.drop(Path("maze.txt").resolve())
    user.settle()
    user.press("J")
    return seen(user)


def marking():
    folder = ROOT / "assets/assignments/maze"
    right, starter = ((folder / name).read_text() for name in ("solution.py", "starter.py"))
    work = [
        right,
        NO_LOWER_BOUND,
        right,
        right.replace("popleft", "pop"),
        right,
        starter,
        right,
        right + "1 / 0",
    ]
    files = {f"Student {n}_{n}_assignsubmission_file/maze.py": work[n % 8] for n in range(1, 15)}
    Path("submissions.zip").write_bytes(
        zipped(files | {"Student 15_15_assignsubmission_file/maze.ipynb": ""})
    )
    user = User()
    user.drop(Path("submissions.zip"))
    user.drop(folder)
    user.click("Mark")
    until(lambda: (user.frame(), not user.app.screen.class_form.desk.is_busy)[1])
    desk = user.app.screen.class_form.desk
    desk.out = Path(desk.out.name)  # and not the whole path of a temporary folder
    user.app.invalidate()
    return seen(user)


def pages():
    shots = []
    with chromium() as browser:
        it = Student(browser, has_touch=True, device_scale_factor=1.5)
        it.open(export(Path("a.html").resolve(), "--start", "a1", "--end", "h8"), PHONE)
        it.click(*["Step forward"] * 5)
        shots.append(it.page.screenshot())
        it.open(export(Path("b.html").resolve(), "lesson-2"))
        it.click("Next")
        it.choose("b3", "c2")
        shots.append(it.page.screenshot())
        it.open(export(Path("c.html").resolve(), "puzzles-3"))
        it.page.get_by_label("Your name").fill("Fox")
        it.press("Enter", *["PageDown"] * 3, "h", "h")
        return side_by_side([*shots, it.page.screenshot()])


def live():
    address = export(
        Path("live.html").resolve(), "--live", *(f"--{key}={at}" for key, at in CORNERS.items())
    ).as_uri()
    with chromium() as browser:
        phone, laptop = (Chromium.of(browser, size).open(address) for size in (PHONE, (1200, 720)))
        phone.press("Home", *["ArrowRight"] * 5)
        laptop.tap("Your code")
        laptop.page.locator("select", has_text="the long way").select_option(
            label="It takes the long way round"
        )
        laptop.settle()
        laptop.tap("Run")
        laptop.page.get_by_role("button", name="Show the first mistake").click()
        laptop.page.locator(".caption", has_text="Line").wait_for()
        laptop.settle()
        return side_by_side([it.page.screenshot() for it in (phone, laptop)])


PICTURES = {
    it.__name__.replace("_", "-"): it
    for it in (projector, graph, puzzle, results, your_code, marking, pages, live)
}

if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    main(["export", str(FOLDER / "search.gif"), "--start", "a1", "--end", "h8", "--width", "520"])
    for name in sys.argv[1:] or PICTURES:
        with tempfile.TemporaryDirectory() as home, chdir(home):
            # The browser gets our fonts, which are as narrow as a phone's.
            fonts = f"<dir>{Path(Font.REGULAR.file).parent}</dir><include>/etc/fonts/fonts.conf</include>"
            Path("fonts.conf").write_text(f"<fontconfig>{fonts}</fontconfig>")
            os.environ |= {"KNIGHT_EXPLORER_HOME": home, "FONTCONFIG_FILE": f"{home}/fonts.conf"}
            picture = PICTURES[name]().quantize(256, dither=Image.Dither.NONE)
            picture.save(FOLDER / f"{name}.png", optimize=True)
