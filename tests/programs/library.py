"""The programs that the tests follow and check: right ones in many styles, and one of them with mistakes."""

import csv
import io
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from explorer.programs.sandbox import why_unconfined

CONSENT = ["--no-sandbox"] if why_unconfined() else []  # for `grade`, on a system that has none
READ = """import sys
from collections import deque
J = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
pair = lambda: tuple(map(int, input().split()))"""
MAIN = """for _ in range(int(input())):
    print(solve(int(input()), pair(), pair()))"""


def _bundle(name):
    text = (Path(__file__).parent / "solutions" / name).read_text("utf-8")
    parts = re.split(r"(?m)^## (.*)\n", text.replace("@READ", READ).replace("@MAIN", MAIN))
    return dict(zip(parts[1::2], parts[2::2], strict=True))


RIGHT, WRONG, OTHERS = _bundle("right.txt"), _bundle("wrong.txt"), _bundle("others.txt")

BFS = """from collections import deque

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]

def solve(size, start, end):
    depth = {start: 0}
    queue = deque([start])
    while queue:
        x, y = queue.popleft()
        if (x, y) == end:
            return depth[end]
        for dx, dy in JUMPS:
            a, b = x + dx, y + dy
            if 0 <= a < size and 0 <= b < size and (a, b) not in depth:
                depth[a, b] = depth[x, y] + 1
                queue.append((a, b))
    return -1

for number in range(int(input())):
    size = int(input())
    start, end = (tuple(map(int, input().split())) for _ in range(2))
    print(solve(size, start, end))
"""
BOUNDS = "0 <= a < size and 0 <= b < size"
BEGIN = "    depth = {start: 0}\n"
PRINT = "print(solve(size, start, end))"


def changed(old, new, text=BFS):
    assert text.count(old) == 1
    return text.replace(old, new)


def saved(folder, text, name="solver.py"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def faulty_line(text):
    """The line of a wrong program that is marked as the one to mend."""
    return next(number for number, line in enumerate(text.split("\n"), 1) if line.endswith("# here"))


def give_up_early(monkeypatch):
    """For a program that never ends on a small board, where a right one needs a few milliseconds."""
    if sys.platform == "win32":  # where a process takes longer than that to start
        return
    monkeypatch.setattr("explorer.programs.diagnosis.diagnoser.LEAST_SECONDS", 0.2)
    monkeypatch.setattr("explorer.programs.diagnosis.witness.SECONDS", 0.2)
    monkeypatch.setattr("explorer.programs.choosing.SECONDS_ON_SAMPLE", 0.2)


def needs(compiler):
    return pytest.mark.skipif(not shutil.which(compiler), reason=f"needs {compiler}")


def all_saved(folder, files):
    for name, text in files.items():
        saved(folder, text, name)
    return folder


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)  # with no date, so that runs repeat
    return data.getvalue()


def rows_in(folder):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def scores_in(rows):
    return {name: int(row["score"]) if row["score"] else None for name, row in rows.items()}


# A small assignment, for tests of all that is not the knight's.
SUMS = {
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/1.in": "20 30\n",
    "data/secret/1.ans": "50\n",
    "data/secret/2.in": "7000 431\n",
    "data/secret/2.ans": "7431\n",
}
SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
MOODLE_SHEET = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 57,Ada L,ada@example.org,Submitted for grading,Team 1,,20.00,-,
Participant 58,Bo M,bo@example.org,Submitted for grading,Team 2,,20.00,-,"- Late, but fine"
Participant 59,Cy N,cy@example.org,Submitted for grading,Team 2,,20.00,-,
"""
MAZE = """from collections import deque

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
rows, columns = map(int, input().split())
maze = [input() for _ in range(rows)]
at = {sign: (r, c) for r in range(rows) for c, sign in enumerate(maze[r])}
start, end, answer = at["S"], at["E"], -1
steps, queue = {start: 0}, deque([start])
while queue and answer < 0:
    row, column = queue.popleft()
    if (row, column) == end:
        answer = steps[end]
    for down, right in STEPS:
        r, c = row + down, column + right
        if 0 <= r < rows and 0 <= c < columns and maze[r][c] != "#" and (r, c) not in steps:
            steps[r, c] = steps[row, column] + 1
            queue.append((r, c))

print(answer)
"""
OPEN_ROOM = "4 6\nS.....\n......\n..#...\n.....E\n"
