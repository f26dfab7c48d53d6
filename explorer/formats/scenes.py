"""Squares, sizes and scenes: as people type them, as named fields, and as JSON."""

import json
import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from explorer.board.board import Mask
from explorer.board.costs import MAX_COST, CostGrid, Costs, check_room_for_costs, pack_costs
from explorer.board.pieces import piece_from
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import (
    FILES,
    MAX_SIZE,
    Size,
    Square,
    checked_size,
    checked_square,
    off_board_error,
    on_board,
)
from explorer.errors import InputError, quoted
from explorer.formats.fen import format_fen, parse_fen
from explorer.formats.fields import (
    Fields,
    check_keys,
    checked_version,
    field,
    one_line,
    parse_json,
    tidy,
    within,
    without_repeats,
    word_field,
)
from explorer.formats.files import MB
from explorer.formats.judge import JudgeFile
from explorer.formats.migrations import migrated
from explorer.solver.searches import scene_searches

_NAME = re.compile(r"([a-z]) ?([0-9]{1,12})")
_PAIR = re.compile(r"[(\[]? ?(-?[0-9]{1,12})(?: ?[,;、] ?| )(-?[0-9]{1,12}) ?[)\]]?")
FORMAT, VERSION = "knight-explorer scene", 3
GRAPH_KEYS = ("graph", "places", "estimates")
KEYS = (
    *("size", "piece", "start", "end", "search", "blocks", "map", "costs"),
    *("fen", "avoid_attacks", "allow_protected", *GRAPH_KEYS),
)
MAX_BYTES = 20 * MB  # the largest scene takes 5 MB, or 10 MB as UTF-16
MAX_LISTED_BLOCKS = 100_000
FEW_BLOCKS = 12  # more than this read better as a map

_TOO_MANY_BLOCKS = f"at most {MAX_LISTED_BLOCKS:,} blocks can be listed: draw more as a map"


def parse_square(text: str, size: Size) -> Square:
    """Return a square that is written as `e4` or as `4,3`."""
    written = tidy(text).replace("−", "-")
    if match := _NAME.fullmatch(written):
        square = FILES.index(match[1]), int(match[2]) - 1
    elif match := _PAIR.fullmatch(written):
        square = int(match[1]), int(match[2])
    elif re.fullmatch(r"[^\W\d_a-z] ?[0-9]+", written):  # a Cyrillic с looks just like a c
        raise InputError(f"{quoted(text)} is not a square: its letter must be a Latin one, from a to z")
    else:
        raise InputError(f"{quoted(text)} is not a square: write a name such as e4, or x,y such as 4,3")
    if not on_board(square, size):
        raise off_board_error(written, size)
    return square


def parse_size(text: str) -> Size:
    """Return a size that is written as `8`, or as a width and a height such as `12x5`."""
    match = re.fullmatch(r"(-?[0-9]{1,12})(?: ?(?:[x×*х]|by) ?(-?[0-9]{1,12}))?", tidy(text))
    if not match:
        raise InputError(
            f"the board size must be a whole number from 1 to {MAX_SIZE}, "
            f"or two as in 12x5, not {quoted(text)}"
        )
    return checked_size((int(match[1]), int(match[2] or match[1])))


def parse_cost(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,9}", tidy(text)) and 1 <= int(tidy(text)) <= MAX_COST):
        raise InputError(f"a cost must be a whole number from 1 to {MAX_COST}, not {quoted(text)}")
    return int(tidy(text))


def scenario_scene(judge_file: JudgeFile, scenario: int) -> Scene:
    size, start, end = judge_file[scenario]
    with within(f"scenario {scenario + 1}"):
        return Scene(checked_size(size), start=start, end=end)


def scene_from(fields: Fields, base: Scene | None = None) -> Scene:
    """Return the scene that the fields describe. What they leave out is taken from `base`."""
    check_keys(fields, KEYS)
    base = base or Scene()
    if base.own_graph or any(fields.get(key) is not None for key in GRAPH_KEYS):
        from explorer.formats.graphs.stored import graph_from  # only now, to keep the start quick

        return _graph_scene(fields, graph_from(fields, base))
    size = size_from(fields, base.size)
    drawn = _map(fields, size)
    position, start = base.position, base.start
    if fields.get("fen") is not None:
        position = parse_fen(field(fields, "fen", str, ""))
        start = position.first_knight()
    return Scene(
        size=size,
        piece=piece_from(word_field(fields, "piece", base.piece.name)),
        blocks=pack_blocks(_blocks(fields, base.block_mask(size), size) | (drawn == ord("#")), size),
        costs=_costs(fields, drawn, base, size),
        start=_end(fields, "start", start, size),
        end=_end(fields, "end", base.end, size),
        search=_search(word_field(fields, "search", base.search)),
        position=position,
        avoid_attacks=field(fields, "avoid_attacks", bool, base.avoid_attacks),
        allow_protected=field(fields, "allow_protected", bool, base.allow_protected),
    )


def _graph_scene(fields: Fields, base: Scene) -> Scene:
    if strays := [key for key in fields if key not in ("start", "end", "search", *GRAPH_KEYS)]:
        raise InputError(f"a graph has no {strays[0]}: that is for a board")
    ends = [base.start, base.end]
    for number, key in enumerate(("start", "end")):
        with within(f"the {key}"):
            if (name := fields.get(key)) is not None:
                ends[number] = parse_end(name if isinstance(name, str) else quoted(name), base)
    return replace(
        base, start=ends[0], end=ends[1], search=_search(word_field(fields, "search", base.search))
    )


def parse_end(text: str, scene: Scene) -> Square:
    """Return the square, or the place of the node, that has this name."""
    if graph := scene.own_graph:
        return graph.place_of(one_line(text[:200]))
    return parse_square(text, scene.size)


def size_from(fields: Fields, default: Size) -> Size:
    written = fields.get("size")
    if isinstance(written, str):
        return parse_size(written)
    if isinstance(written, list) and len(written) == 2:
        return checked_size((written[0], written[1]))
    return default if written is None else checked_size(field(fields, "size", int, 0))


def _search(name: str) -> str:
    if name not in scene_searches():
        names = ", ".join(scene_searches())
        raise InputError(f"{quoted(name)} is not a search: use {names}")
    return name


def square_from(value: object, size: Size) -> Square:
    if isinstance(value, str):
        return parse_square(value, size)
    if isinstance(value, list | tuple) and [type(number) for number in value] == [int, int]:
        return checked_square((value[0], value[1]), size)
    raise InputError(f'{quoted(value)} is not a square: write "e4" or "4,3"')


def _end(fields: Fields, key: str, default: Square | None, size: Size) -> Square | None:
    value = fields.get(key, default)
    with within(f"the {key}"):
        return None if value is None else square_from(value, size)


def _blocks(fields: Fields, mask: Mask, size: Size) -> Mask:
    listed: list[object] = field(fields, "blocks", list, [])
    if len(listed) > MAX_LISTED_BLOCKS:
        raise InputError(_TOO_MANY_BLOCKS)
    with within("the blocks"):
        for value in listed:
            x, y = square_from(value, size)
            mask[y, x] = True
    return mask


def _map(fields: Fields, size: Size) -> NDArray[np.uint8]:
    """Return the characters of the map, indexed [y, x]."""
    rows: list[object] = field(fields, "map", list, [])
    if rows and len(rows) != size.height:
        raise InputError(f"the map has {len(rows)} rows, but the size is {size.written}")
    drawn = np.zeros((size.height, size.width), np.uint8)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str) or len(row) != size.width or not re.fullmatch("[.#1-9]*", row):
            raise InputError(
                f"row {number} of the map must be {size.width} characters, each . or # or a cost from 1 to 9"
            )
        drawn[-number] = np.frombuffer(row.encode(), np.uint8)
    return drawn


def _costs(fields: Fields, drawn: NDArray[np.uint8], base: Scene, size: Size) -> Costs:
    rows: list[object] = field(fields, "costs", list, [])
    if not (rows or drawn.max() > ord("1") or base.costs):
        return ()
    check_room_for_costs(size)
    grid = _parse_cost_rows(rows, size) if rows else base.cost_grid(size)
    np.copyto(grid, drawn - ord("0"), where=drawn > ord("1"))
    return pack_costs(grid)


def _parse_cost_rows(rows: list[object], size: Size) -> CostGrid:
    """Return the costs. A row is a digit for each square, or numbers with spaces between them."""
    if len(rows) != size.height:
        raise InputError(f"the costs have {len(rows)} rows, but the size is {size.written}")
    grid, cost = np.ones((size.height, size.width), np.int16), "[1-9][0-9]{0,2}"
    for number, row in enumerate(rows, 1):
        if isinstance(row, str) and re.fullmatch(f"[1-9]{{{size.width}}}", row):
            grid[-number] = np.frombuffer(row.encode(), np.uint8) - ord("0")
        elif isinstance(row, str) and re.fullmatch(f" *+{cost}(?: ++{cost}){{{size.width - 1}}} *+", row):
            grid[-number] = np.fromstring(row, np.int16, sep=" ")
        else:
            raise InputError(
                f"row {number} of the costs must be text with {size.width} costs from 1 to {MAX_COST}, "
                "with spaces between them"
            )
    return grid


def parse_scene(text: str) -> Scene:
    # Counted before parsing, because millions of tiny values would take half a gigabyte.
    if sum(map(text.count, ',"[{/')) > 5 * MAX_LISTED_BLOCKS:
        raise InputError(f"it holds too many values for a scene; {_TOO_MANY_BLOCKS}")
    fields = parse_json(text, without_repeats)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f'this is not a scene: it lacks "format": "{FORMAT}"')
    fields = migrated(fields, "scene", checked_version(fields, VERSION))
    return scene_from({key: value for key, value in fields.items() if key not in ("format", "version")})


def scene_fields(scene: Scene) -> dict[str, object]:
    """Return the keys that `scene_from` takes, but for many blocks, which need a map."""
    start, end = (at and scene.name(at) for at in (scene.start, scene.end))
    asked: dict[str, object] = {"start": start, "end": end, "search": scene.search}
    if scene.own_graph:
        from explorer.formats.graphs.stored import graph_fields  # only now, to keep the start quick

        return asked | graph_fields(scene.own_graph)
    size = scene.size
    fields = {"size": size.width if size.is_square else size.written, "piece": scene.piece.name, **asked}
    if scene.position:
        fields |= {"fen": format_fen(scene.position), "avoid_attacks": scene.avoid_attacks}
    if scene.allow_protected:
        fields["allow_protected"] = True
    if scene.costs:
        fields["costs"] = _format_cost_rows(scene.cost_grid())
    if scene.block_count <= FEW_BLOCKS:
        fields["blocks"] = [scene.name((x, y)) for y, x in np.argwhere(scene.block_mask()).tolist()]
    return fields


def format_scene(scene: Scene) -> str:
    fields = {"format": FORMAT, "version": VERSION, **scene_fields(scene)}
    if scene.own_graph:  # an edge or a place reads best on one line
        text = json.dumps(fields, indent=2, ensure_ascii=False)
        return re.sub(r"\[\n {6}([^]]*)\n {4}]", lambda row: f"[{' '.join(row[1].split())}]", text) + "\n"
    if "blocks" in fields:
        return json.dumps(fields, indent=2) + "\n"
    head, _, tail = json.dumps(fields | {"map": ["ROWS"]}, indent=2).partition('    "ROWS"')
    return f"{head}{_map_rows(scene.block_mask())}{tail}\n"


def _format_cost_rows(grid: CostGrid) -> list[str]:
    highest = int(grid.max())
    digits, gap = len(str(highest)), " " if highest > 9 else ""
    written = np.array([f"{gap}{cost:{digits}}" for cost in range(highest + 1)], np.bytes_)
    return [row.tobytes().decode().removeprefix(gap) for row in written.take(grid[::-1])]


def _map_rows(mask: Mask) -> str:
    """Return the rows as json would write them. On the largest board json would hold up a frame."""
    row = np.frombuffer(b'    "' + b"." * mask.shape[1] + b'",\n', np.uint8)
    rows = np.tile(row, (len(mask), 1))
    rows[:, 5:-3] -= mask[::-1] * np.uint8(ord(".") - ord("#"))
    return str(rows.ravel()[:-2].data, "ascii")  # the last has no comma
