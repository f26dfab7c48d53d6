"""Scenes as named fields, which scene files, lessons and the command line share, and as JSON."""

import json

import numpy as np

from explorer.board.board import Mask
from explorer.board.pieces import piece_from
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Square, checked_size, checked_square
from explorer.errors import InputError, quoted
from explorer.formats.fen import format_fen, parse_fen
from explorer.formats.fields import Fields, check_keys, check_version, field, parse_json, within, word_field
from explorer.formats.files import MB
from explorer.formats.judge import JudgeFile
from explorer.formats.squares import parse_size, parse_square
from explorer.solver.searches import scene_searches

FORMAT, VERSION = "knight-explorer scene", 1
KEYS = ("size", "piece", "start", "end", "search", "blocks", "map", "fen", "avoid_attacks")
MAX_BYTES = 20 * MB  # the largest scene takes 4 MB, or 8 MB as UTF-16
MAX_LISTED_BLOCKS = 100_000
FEW_BLOCKS = 12  # more than this read better as a map

_TOO_MANY_BLOCKS = f"at most {MAX_LISTED_BLOCKS:,} blocks can be listed: draw more as a map"


def scenario_scene(judge_file: JudgeFile, scenario: int) -> Scene:
    size, start, end = judge_file[scenario]
    with within(f"scenario {scenario + 1}"):
        return Scene(size, start=start, end=end)


def scene_from(fields: Fields, base: Scene | None = None) -> Scene:
    """The scene that the fields describe. What they leave out is taken from `base`."""
    check_keys(fields, KEYS)
    base = base or Scene()
    written = fields.get("size")
    size = (
        parse_size(written)
        if isinstance(written, str)
        else checked_size(field(fields, "size", int, base.size))
    )
    position, start = base.position, base.start
    if fields.get("fen") is not None:
        position = parse_fen(field(fields, "fen", str, ""))
        start = position.first_knight()
    return Scene(
        size=size,
        piece=piece_from(word_field(fields, "piece", base.piece.name)),
        blocks=pack_blocks(_blocks(fields, base.block_mask(size)), size),
        start=_end(fields, "start", start, size),
        end=_end(fields, "end", base.end, size),
        search=_search(word_field(fields, "search", base.search)),
        position=position,
        avoid_attacks=field(fields, "avoid_attacks", bool, base.avoid_attacks),
    )


def _search(name: str) -> str:
    if name not in scene_searches():
        names = ", ".join(scene_searches())
        raise InputError(f"{quoted(name)} is not a search: use {names}")
    return name


def _square(value: object, size: int) -> Square:
    if isinstance(value, str):
        return parse_square(value, size)
    if isinstance(value, list | tuple) and [type(number) for number in value] == [int, int]:
        return checked_square((value[0], value[1]), size)
    raise InputError(f'{quoted(value)} is not a square: write "e4" or "4,3"')


def _end(fields: Fields, key: str, default: Square | None, size: int) -> Square | None:
    value = fields.get(key, default)
    with within(f"the {key}"):
        return None if value is None else _square(value, size)


def _blocks(fields: Fields, mask: Mask) -> Mask:
    size = len(mask)
    listed: list[object] = field(fields, "blocks", list, [])
    if len(listed) > MAX_LISTED_BLOCKS:
        raise InputError(_TOO_MANY_BLOCKS)
    with within("the blocks"):
        for value in listed:
            x, y = _square(value, size)
            mask[y, x] = True
    rows: list[object] = field(fields, "map", list, [])
    if rows and len(rows) != size:
        raise InputError(f"the map has {len(rows)} rows, but the size is {size}")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str) or len(row) != size or row.count(".") + row.count("#") != size:
            raise InputError(f"row {number} of the map must be {size} characters, each . or #")
        mask[size - number] |= np.frombuffer(row.encode(), np.uint8) == ord("#")
    return mask


def parse_scene(text: str) -> Scene:
    # Counted before parsing, because millions of tiny values would take half a gigabyte.
    if sum(map(text.count, ',"[{/')) > 5 * MAX_LISTED_BLOCKS:
        raise InputError(f"it holds too many values for a scene; {_TOO_MANY_BLOCKS}")
    fields = parse_json(text, _without_repeats)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f'this is not a scene: it lacks "format": "{FORMAT}"')
    check_version(fields, VERSION)
    return scene_from({key: value for key, value in fields.items() if key not in ("format", "version")})


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise InputError(f"the key {quoted(key)} appears twice")
        fields[key] = value
    return fields


def format_scene(scene: Scene) -> str:
    fields: dict[str, object] = {
        "format": FORMAT,
        "version": VERSION,
        "size": scene.size,
        "piece": scene.piece.name,
        "start": scene.start and scene.name(scene.start),
        "end": scene.end and scene.name(scene.end),
        "search": scene.search,
    }
    if scene.position:
        fields |= {"fen": format_fen(scene.position), "avoid_attacks": scene.avoid_attacks}
    mask = scene.block_mask()
    if np.count_nonzero(mask) <= FEW_BLOCKS:
        fields["blocks"] = [scene.name((x, y)) for y, x in np.argwhere(mask).tolist()]
        return json.dumps(fields, indent=2) + "\n"
    head, _, tail = json.dumps(fields | {"map": ["ROWS"]}, indent=2).partition('    "ROWS"')
    return f"{head}{_map_rows(mask)}{tail}\n"


def _map_rows(mask: Mask) -> str:
    """The same text as json gives. On the largest board json itself would hold up the window's frames."""
    row = np.frombuffer(b'    "' + b"." * len(mask) + b'",\n', np.uint8)
    rows = np.tile(row, (len(mask), 1))
    rows[:, 5:-3] -= mask[::-1] * np.uint8(ord(".") - ord("#"))
    return str(rows.ravel()[:-2].data, "ascii")  # the last has no comma
