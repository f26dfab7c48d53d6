"""Unfinished puzzles on the disk: a file for each, written at every change, beside the settings."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from explorer.board.chess import CHESSBOARD, MAN_NAMES, Position
from explorer.board.pieces import piece_from
from explorer.board.scene import Scene
from explorer.board.square import Square, square_name
from explorer.errors import InputError
from explorer.features.club.draft import Draft
from explorer.formats.fields import check_known, checked_version, field, parse_json
from explorer.formats.files import MB, read_bytes, write_bytes
from explorer.formats.folders import files_in, make_folder, new_name
from explorer.formats.scenes import size_from, square_from
from explorer.formats.settings import checked_home
from explorer.formats.text import decode
from explorer.puzzles.puzzle import MAX_INSTRUCTION, Goal, check_size
from explorer.puzzles.set_files import checked_title

FOLDER, FORMAT, VERSION = "drafts", "knight-explorer draft", 1


class KeptDraft(NamedTuple):
    draft: Draft
    title: str  # of the set that it is for
    path: Path
    changed: float

    @property
    def scene(self) -> Scene:
        """Return its blocks and men, for a small picture."""
        position = Position(self.draft.men) if self.draft.size == CHESSBOARD else None
        return replace(self.draft.ground, position=position)


def format_draft(draft: Draft, title: str) -> str:
    def name(square: Square | None) -> str | None:
        return square and square_name(square, draft.size)

    fields = {
        "format": FORMAT,
        "version": VERSION,
        "set": title,
        "size": draft.size.written,
        "men": {name(square): man for square, man in sorted(draft.men)},
        "mover": name(draft.mover),
        "piece": draft.piece.name,
        "stars": list(map(name, draft.stars)),
        "flag": name(draft.flag),
        "blocks": list(map(name, sorted(draft.blocks))),
        "goal": draft.goal.value,
        "avoid_attacks": draft.is_safe,
        "flipped": draft.flipped,
        "instruction": draft.instruction,
    }
    return json.dumps(fields) + "\n"


def parse_draft(text: str) -> tuple[Draft, str]:
    """Return the draft, and the title of its set."""
    fields = parse_json(text)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f'it lacks "format": "{FORMAT}"')
    checked_version(fields, VERSION)
    check_size(size := size_from(fields, CHESSBOARD))
    check_known(goal := field(fields, "goal", str, ""), list(Goal), "goal")
    men = {square_from(name, size): str(man) for name, man in field(fields, "men", dict, {}).items()}
    mover, flag = (square_from(fields[key], size) if fields.get(key) else None for key in ("mover", "flag"))

    if any(man.lower() not in MAN_NAMES for man in men.values()) or (mover and mover not in men):
        raise InputError("its pieces make no sense")
    draft = Draft(
        size=size,
        men=frozenset(men.items()),
        mover=mover,
        piece=piece_from(field(fields, "piece", str, "")),
        stars=tuple(square_from(name, size) for name in field(fields, "stars", list, [])),
        flag=flag,
        blocks=frozenset(square_from(name, size) for name in field(fields, "blocks", list, [])),
        goal=Goal(goal),
        is_safe=field(fields, "avoid_attacks", bool, False),
        flipped=field(fields, "flipped", bool, False),
        instruction=field(fields, "instruction", str, "")[:MAX_INSTRUCTION],
    )
    return draft, checked_title(field(fields, "set", str, ""))


def read_drafts() -> Iterator[KeptDraft]:
    """Yield the drafts, the newest first. A file that cannot be read stays where it is."""
    with suppress(InputError):
        for changed, path in files_in(checked_home() / FOLDER):
            with suppress(InputError):
                yield KeptDraft(*parse_draft(decode(read_bytes(path, MB))), path, changed)


class DraftFile:
    """Where one draft is kept. No other window writes to it."""

    def __init__(self) -> None:
        self._name = new_name()

    def write(self, draft: Draft, title: str) -> None:
        make_folder(folder := checked_home() / FOLDER)
        write_bytes(folder / self._name, format_draft(draft, title).encode())

    def delete(self) -> None:
        with suppress(InputError, OSError):
            (checked_home() / FOLDER / self._name).unlink()
