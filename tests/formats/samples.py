"""The stored samples, and lessons made to order."""

import json

from tests.support import ROOT

VERSION_1 = ROOT / "tests" / "formats" / "version-1"
FEN = "r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 4 4"
CORNERS = {"start": "a1", "end": "h8"}


def sample(name):
    return (VERSION_1 / name).read_text(encoding="utf-8")


def scene_text(**fields):
    return json.dumps({"format": "knight-explorer scene", "version": 1} | fields)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def lesson_text(*steps, **head):
    """A step is a dict of its keys, or its lines as they are."""

    def lines(fields):
        return "".join(f"{key} = {toml(value)}\n" for key, value in fields.items())

    bodies = (step + "\n" if isinstance(step, str) else lines({"text": "Look."} | step) for step in steps)
    return "[[step]]\n".join([lines({"version": 1, "title": "A lesson"} | head), *bodies])


def winding(side):
    """One corridor that fills the board."""
    rows = ["." * side, "#" * (side - 1) + ".", "." * side, "." + "#" * (side - 1)] * (side // 4)
    return {"size": side, "piece": "step", "map": rows[::-1], "start": [0, 0], "end": [0, side - 1]}


GAME_FILE = VERSION_1.with_name("game.pgn")
GAME = GAME_FILE.read_text(encoding="utf-8")
