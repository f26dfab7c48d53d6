"""Random scenes, and what `route` says of them."""

import json
from contextlib import redirect_stdout
from io import StringIO
from random import Random

from explorer.cli import main
from explorer.solver.searches import scene_searches


def random_scene(seed):
    """The text of a scene's file: a board with blocks and maybe costs, or a graph."""
    random = Random(seed)
    fields = {
        "format": "knight-explorer scene",
        "version": 3,
        "search": random.choice(list(scene_searches())),
    }
    if seed % 4 == 3:
        pairs = sorted({tuple(random.sample("ABCDEFG", 2)) for _ in range(11)})
        edges = "\n".join(f"{first} -> {second} {random.randint(1, 9)}" for first, second in pairs)
        return json.dumps(fields | {"graph": edges, "start": pairs[0][0], "end": pairs[-1][1]})
    width, height = (random.choice([random.randint(3, 12), random.randint(3, 60)]) for _ in "wh")
    rows = [random.choices("......#" + "2359" * (seed % 2), k=width) for _ in range(height)]
    ends = [(random.randrange(width), random.randrange(height)) for _ in "se"]
    for x, y in ends:
        rows[-1 - y][x] = "."
    piece = random.choice(
        ["knight", "knight", "king", "step", "camel", *["rook"] * (max(width, height) < 30)]
    )
    board = {"size": [width, height], "piece": piece, "map": list(map("".join, rows))}
    return json.dumps(fields | board | {"start": ends[0], "end": ends[1]})


def check_caption(caption, scene, folder):
    """A result's caption must say all that `route` does of the answer."""
    (folder / "scene.json").write_text(scene)
    with redirect_stdout(StringIO()) as printed:
        assert main(["route", str(folder / "scene.json")]) == 0
    title, *lines = printed.getvalue().splitlines()
    assert caption.lower().startswith(title.rpartition(": ")[2].lower()), (title, caption)
    for line in lines:
        if line.startswith("Route: "):
            assert " → ".join(line.removeprefix("Route: ").split(" → ")[:2]) in caption
        elif not line.startswith(("Shortest routes:", "Squares reached:", "Nodes reached:")):
            assert line in caption
