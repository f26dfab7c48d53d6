"""`worksheet`: exercises and their answer key, as two PDFs."""

import argparse
from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from explorer.board.scene import Scene
from explorer.cli.command import command_parser
from explorer.cli.scene_options import (
    add_reading_options,
    add_search_options,
    document_named,
    given_fields,
    scene_in,
)
from explorer.errors import InputError
from explorer.features.sharing.worksheets import LIMITS, MAX_TITLE, PAPERS, Options, key_path, write_worksheet
from explorer.features.sharing.worksheets.documents import is_our_key, write_own
from explorer.features.sharing.worksheets.exam import exercises_on
from explorer.features.sharing.worksheets.options import (
    EXAM_TITLE,
    GRAPH_TITLE,
    PER_PAGE,
    ExerciseKind,
    worksheet_size,
)
from explorer.formats.fields import check_known, within
from explorer.formats.files import check_ours
from explorer.formats.scenes import scene_from
from explorer.puzzles.answer import check_solvable
from explorer.puzzles.puzzle import PuzzleSet
from explorer.trace.work import complete

NUMBERS = {
    "seed": "a number that decides which exercises are made",
    "count": "exercises in each version",
    "size": "squares along the board's edge, or width x height",
    "level": "higher levels have more blocks and longer routes",
    "versions": "different sets of exercises",
}
MAX_FILES = 60


def run(arguments: list[str]) -> int:
    given = _parser().parse_args(arguments)
    path, files, names = given.out, given.files or [], {field.name for field in fields(Options)}
    chosen = {key: value for key, value in vars(given).items() if key in names and value is not None}
    if "size" in chosen:
        chosen["size"] = worksheet_size(chosen["size"])
    chosen["kinds"] = _kinds(chosen.get("kinds", []))
    if path.suffix.lower() != ".pdf":
        raise InputError(f"cannot write {path}: a worksheet’s name must end in .pdf")
    if "per_page" in chosen and not files:
        raise InputError("--per-page is for a puzzle set: add --from")
    if not files and (given.start or given.end or given.search or given.estimates):
        raise InputError("--start, --end, --search and --estimate are for your own scene: add --from")
    check_ours(key_path(path), is_our_key, "give the worksheet another name")
    complete(_from_files(path, files, given, chosen) if files else write_worksheet(path, Options(**chosen)))
    print(f"Worksheet: {path}\nAnswer key: {key_path(path)}")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = command_parser(
        "worksheet",
        "Write exercises to OUT.pdf and their answer key to OUT-key.pdf.\n"
        "OUT.pdf is replaced, and so is a key that this program wrote.",
        "The same options give the same files. For new exercises, change the seed.",
    )
    parser.add_argument("out", type=Path, metavar="OUT.pdf", help="where to write the worksheet")
    for name, meaning in NUMBERS.items():
        least, most = LIMITS[name]
        words = f"{meaning}: {least} to {most} (default: {getattr(Options, name)})"
        parser.add_argument(f"--{name}", type=str if name == "size" else int, metavar="N", help=words)
    parser.add_argument("--title", metavar="TEXT", help=f"the heading, up to {MAX_TITLE} characters")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, help=f"(default: {Options.paper})")
    parser.add_argument(
        "--kinds",
        nargs="+",
        action="extend",
        metavar="KIND",
        help=f"the kinds of exercise: {', '.join(ExerciseKind)}",
    )
    own = parser.add_argument_group("your own material")
    material = "scenes, graphs, mazes or puzzle sets, or a ready set such as puzzles-2"
    own.add_argument("--from", dest="files", nargs="+", action="extend", metavar="FILE", help=material)
    own.add_argument(
        "--per-page", type=int, choices=PER_PAGE, help=f"puzzles on each page (default: {Options.per_page})"
    )
    add_search_options(own)
    add_reading_options(parser)
    return parser


def _kinds(words: list[str]) -> tuple[ExerciseKind, ...]:
    names = " ".join(words).lower().replace(",", " ").split()
    for name in names:
        check_known(name, list(ExerciseKind), "kind of exercise")
    return tuple(map(ExerciseKind, dict.fromkeys(names)))


def _meant_for(scene: Scene, asked: dict[str, object], scenes: list[Scene]) -> dict[str, object]:
    """A scene with a start of its own passes over the names that only another file has."""

    def fits(key: str, tried: Scene) -> bool:
        try:
            scene_from({key: asked[key]}, tried)
        except InputError:
            return False
        return True

    naming = asked.keys() & {"start", "end", "estimates"} if scene.start else set()
    foreign = {key for key in naming if not fits(key, scene) and any(fits(key, other) for other in scenes)}
    return {key: value for key, value in asked.items() if key not in foreign}


def _from_files(
    path: Path, files: list[str], given: argparse.Namespace, chosen: dict[str, Any]
) -> Iterator[float]:
    for name in chosen.keys() & {"seed", "count", "size", "versions"}:
        raise InputError(f"--{name} is for generated exercises: leave it out with --from")
    if len(files) > MAX_FILES:
        raise InputError(f"--from takes up to {MAX_FILES} files")
    documents = [(Path(file), document_named(file, given)) for file in files]
    sets = [document for _, document in documents if isinstance(document, PuzzleSet)]
    if len(sets) == len(files) and chosen["kinds"]:
        raise InputError("--kinds is for scenes: a puzzle has its own goal")
    title = EXAM_TITLE if len(sets) < len(files) else "Puzzles"
    has_title, asked = "title" in chosen, given_fields(given)
    chosen.setdefault("title", sets[0].title if len(sets) == len(files) == 1 else title)
    options = Options(**chosen)
    exercises, scenes = [], []
    for file, document in documents:
        if isinstance(document, PuzzleSet):
            with within(file.name):
                check_solvable(document.puzzles)
        else:
            scenes.append((file.name, scene_in(document, file.name, given)))
    for name, scene in scenes:
        with within(name):
            scene = scene_from(_meant_for(scene, asked, [other for _, other in scenes]), scene)
            if scene.start is None:
                example = scene.graph.name(int(scene.graph.nodes()[0])) if scene.graph.open_count else "A"
                in_the_file = f", or the line “Start: {example}” to a list of edges" * bool(scene.own_graph)
                raise InputError(f"an exercise needs a start: add --start {example}{in_the_file}")
            exercises += exercises_on(scene, options)
    puzzles = [puzzle for puzzle_set in sets for puzzle in puzzle_set.puzzles]
    if not (has_title or sets) and all(scene.own_graph for _, scene in scenes):
        options = replace(options, title=GRAPH_TITLE)
    return write_own(path, options, exercises, puzzles)
