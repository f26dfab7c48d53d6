"""Each stated limit from both sides, and the costliest files within them, in a process with caps."""

import json
import os
import subprocess
import sys

import pytest

from tests.formats.samples import CORNERS, FEN, lesson_text, scene_text
from tests.support import ROOT

# The cap on processor time only turns a hang into a failure.
OPEN_ALL = """
import resource, sys
from pathlib import Path
from explorer.app.documents import open_document
from explorer.errors import InputError

resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for name in sys.argv[1:]:
    try:
        open_document(Path(name))
        print("opens", flush=True)
    except InputError as error:
        print(error, flush=True)
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

HUNT = {"scene": {"size": 6, "piece": "king"}, "find": "counterexample"}
ASK = {"scene": CORNERS, "ask": "moves", "question": "?"}
SQUARES = [[x, y] for x in range(1, 10) for y in range(10)]


def set_text(*puzzles, title="Week 1"):
    return json.dumps({"format": "knight-explorer puzzles", "version": 1, "title": title, "puzzles": puzzles})


def stars(count, **fields):
    return {"size": 10, "start": "a1", "stars": SQUARES[:count]} | fields


def pawns(count):
    return {"goal": "capture-all", "fen": f"8/pppppppp/{'p' * (count - 8)}{16 - count}/8/8/8/8/N7"}


# For each limit: its value, a file that goes so far, and what is said of one that goes further.
LIMITS = {
    "bytes": (20_000_000, lambda n: scene_text().ljust(n), "limit of 20 MB"),
    "size": (2000, lambda n: scene_text(size=n, map=["#" * n] * n), "1 to 2000"),
    "leap": (1999, lambda n: scene_text(piece=f"1,{n}"), "0 to 1999"),
    "blocks": (100_000, lambda n: scene_text(size=2000, blocks=["(5, 5)"] * n), "100,000 blocks"),
    "maze's width": (2000, lambda n: ("#" + "." * (n - 1) + "\n") * 2000, "up to 2000 rows of up to 2000"),
    "maze's height": (2000, lambda n: "#...\n" * n, "up to 2000 rows"),
    "table": (1024, lambda n: (",".join(["999"] * n) + "\n") * 1024, "costs on boards up to 1024"),
    "choices": (
        5,
        lambda n: lesson_text(ASK | {"ask": "choice", "choices": ["x"] * n, "right": 1}),
        "2 to 5 choices",
    ),
    "lines": (14, lambda n: lesson_text({"text": "- x\n" * n}, version=2), "only 14 fit"),
    "word": (100, lambda n: scene_text(start="a1".ljust(n)), "too long"),
    "FEN": (1000, lambda n: FEN.ljust(n), "1,000 characters"),
    "lesson": (500_000, lambda n: lesson_text({}).ljust(n), "500,000 characters"),
    "steps": (100, lambda n: lesson_text(*[{}] * n), "1 to 100 steps"),
    "lesson size": (300, lambda n: lesson_text({"scene": {"size": n}}), "up to 300"),
    "hunt size": (6, lambda n: lesson_text(HUNT | {"scene": {"size": n, "piece": "king"}}), "up to size 6"),
    "hunts": (10, lambda n: lesson_text(*[HUNT] * n), "up to 10 steps"),
    "title": (80, lambda n: lesson_text({}, title="x" * n), "only 80"),
    "summary": (200, lambda n: lesson_text({}, summary="x" * n), "only 200"),
    "step title": (80, lambda n: lesson_text({"title": "x" * n}), "only 80"),
    "text": (600, lambda n: lesson_text({"text": "x" * n}), "only 600"),
    "question": (200, lambda n: lesson_text(ASK | {"question": "x" * n}), "only 200"),
    "after": (300, lambda n: lesson_text(ASK | {"after": "x" * n}), "only 300"),
    "slider's board": (32, lambda n: scene_text(version=2, size=n, piece="queen"), "up to 32"),
    "cost": (999, lambda n: f"S,1,1,1\n1,{n},1,1\n1,1,1,E\n", "1 to 999"),
    "set": (1_000_000, lambda n: set_text(stars(1)).ljust(n), "1,000,000 characters"),
    "puzzles": (120, lambda n: set_text(*[stars(1)] * n), "1 to 120 puzzles"),
    "set's title": (60, lambda n: set_text(stars(1), title="x" * n), "1 to 60 characters"),
    "puzzle's board": (26, lambda n: set_text(stars(1, size=n)), "up to 26"),
    "stars": (12, lambda n: set_text(stars(n)), "up to 12 stars"),
    "stars in order": (64, lambda n: set_text(stars(n, goal="in-order")), "up to 64 stars"),
    "men to capture": (12, lambda n: set_text(pawns(n)), "up to 12 pieces"),
    "tour": (8, lambda n: set_text({"goal": "tour", "start": "a1", "size": n}), "to 8 × 8"),
}


def open_all(folder, texts):
    paths = [folder / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-c", OPEN_ALL, *paths],
        cwd=ROOT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory
        capture_output=True,
        encoding="utf-8",
    )
    for path in paths:
        path.unlink()
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def test_at_each_limit(tmp_path):
    said = open_all(tmp_path, [make(limit) for limit, make, _ in LIMITS.values()])
    assert dict(zip(LIMITS, said, strict=True)) == dict.fromkeys(LIMITS, "opens")


def test_past_each_limit(tmp_path):
    said = open_all(tmp_path, [make(limit + 1) for limit, make, _ in LIMITS.values()])
    for message, (_, _, cause) in zip(said, LIMITS.values(), strict=True):
        assert cause in message


def costly_lessons():
    """A hundred searches of the largest board, and a hundred steps on one corridor that fills it."""
    large = [{"size": 300, "start": [0, n], "end": [299, 299], "blocks": ["9,200"]} for n in range(100)]
    corridor = ["." * 300, "#" * 299 + ".", "." * 300, "." + "#" * 299] * 75
    maze = {"size": 300, "piece": "rook", "map": corridor, "start": [0, 0], "end": [0, 299]}
    return [
        lesson_text(*[{"text": "{moves}", "scene": scene} for scene in large]),
        lesson_text({"scene": maze}, *[{"text": "{moves} {next_layer}"}] * 99),
    ]


def test_the_costliest_lessons_open(tmp_path):
    assert open_all(tmp_path, costly_lessons()) == ["opens", "opens"]


def costly_nonsense():
    head = "version = 1\n"
    return {
        '{"a": [' + "[]," * 6_000_000: "too many values",
        '{"a": ' + "[" * 100_000: "nested too deeply",
        '{"a": ' + "9" * 1_000_000 + "}": "number that is too long",
        scene_text(piece="*").replace("*", "ﷺ" * 6_000_000): "too long",
        scene_text(start="ab " * 6_000_000): "too long",
        "#." * 9_000_000: "up to 2000 rows",
        "#.\n" * 6_000_000: "up to 2000 rows",
        "#," * 9_000_000 + "\n#,#": "up to 2000 rows",
        "words\n" * 3_000_000: "does not look like a scene",
        lesson_text({"text": "`a" * 240_000}, version=2): "only 600",
        head + "a." * 240_000 + "a = 1": "too many dots",
        head + '"="\t.' * 90_000 + "a = 1": "too many dots",
        head + "a = {" + "'é'." * 120_000 + "a = 1}": "too many dots",
        head + "".join(f"[{n}.a.a.a]\n" for n in range(35_000)): "not a known key",
        head + "a = " + "[" * 400_000: "nested too deeply",
        head + "a = " + "9" * 400_000: "number that is too long",
        head + "a = " + '"""\\' * 120_000: "broken TOML",
        lesson_text({"text": "a" + "\u0301\u0316" * 240_000}): "only 600",
    }


def test_costly_nonsense_is_refused(tmp_path):
    cases = costly_nonsense()
    for message, cause in zip(open_all(tmp_path, list(cases)), cases.values(), strict=True):
        assert cause in message
