"""`export`: a picture, an animation or a page, with no window."""

import argparse
from dataclasses import replace
from pathlib import Path

import explorer.ui  # noqa: F401  (it must be the first to import pygame)
from explorer.app.documents import Document
from explorer.board.scene import Scene
from explorer.cli.command import command_parser
from explorer.cli.scene_options import (
    add_puzzle_options,
    add_scene_options,
    given_document,
    given_puzzle,
    given_scene,
)
from explorer.cli.streams import Progress, tell
from explorer.errors import InputError
from explorer.features.club.page import set_page
from explorer.features.compare.page import race_page
from explorer.features.explore.page import search_page
from explorer.features.lessons.format import Lesson
from explorer.features.lessons.page import lesson_page
from explorer.features.sharing.slides import WIDTHS, Look
from explorer.features.sharing.ui.images import STILLS, write_frames, write_gif
from explorer.formats.files import write_bytes
from explorer.formats.scenes import KEYS
from explorer.playback.picture import Caption, Pane, Picture
from explorer.playback.results import with_route
from explorer.playback.solo import Solo
from explorer.puzzles.answer import answer_to, check_solvable
from explorer.puzzles.puzzle import AIMS, Puzzle, PuzzleSet
from explorer.solver.searches import SEARCHES
from explorer.trace.trace import Trace
from explorer.trace.work import complete
from explorer.view.board import Extras
from explorer.view.camera import Camera
from explorer.view.pages.content import Content
from explorer.view.pages.writing import write_page
from explorer.view.puzzle_pictures import answer_caption, film_of, solved


def run(arguments: list[str]) -> int:
    parser = command_parser(
        "export",
        "Write a picture of one position (PNG, SVG or PDF), a GIF of the whole search, or a page that\n"
        "plays in any browser. A page can also hold a lesson, a whole puzzle set, or the explorer itself.\n"
        "OUT.zip holds a lesson or a set as a SCORM 1.2 package, for a course site's gradebook.\n"
        "A file of that name is replaced.",
        "With a start and no end, the search is a distance map.",
    )
    parser.add_argument("out", type=Path, metavar="OUT.png|.svg|.pdf|.gif|.html|.zip")
    add_scene_options(parser, "a scene, graph, puzzle set, PGN, FEN, maze, judge file or (for a page) lesson")
    add_puzzle_options(parser)
    widths = f"in pixels, {WIDTHS[0]} to {WIDTHS[-1]} (default: %(default)s)"
    parser.add_argument("--width", type=int, default=Look.width, metavar="N", help=widths)
    parser.add_argument("--theme", choices=("light", "dark"), default="light", help="(default: %(default)s)")
    parser.add_argument("--no-caption", action="store_true", help="draw the board alone")
    parser.add_argument("--table", action="store_true", help="for a picture: with the trace table beside it")
    parser.add_argument(
        "--layer",
        type=int,
        metavar="N",
        help="for a picture: stop after N layers, or N squares in a search without layers",
    )
    parser.add_argument(
        "--compare", choices=list(SEARCHES), help="for a page: race this search against the scene's"
    )
    parser.add_argument(
        "--live", action="store_true", help="for a page: the explorer itself, where students tap and run code"
    )
    parser.add_argument(
        "--assignment",
        metavar="DIR",
        help="for a live page: include only its statement, starter code and samples",
    )
    options = parser.parse_intermixed_args(arguments)
    document, kind = given_document(options), options.out.suffix.lower()
    if options.assignment and not options.live:
        raise InputError("--assignment is for a live page: add --live")
    if kind == ".zip" and options.live:
        raise InputError("a live page has no score for a SCORM package: give a name that ends in .html")
    if kind == ".zip" and not (isinstance(document, Lesson) or given_puzzle(options, document)):
        raise InputError("a .zip is a SCORM package of a lesson or a puzzle set: name one, such as lesson-2")
    if kind in (".html", ".htm", ".zip"):
        _export_page(options, document)
    else:
        _export_picture(options, document, kind)
    print(f"Wrote {options.out}")
    return 0


def _export_page(options: argparse.Namespace, document: Document) -> None:
    if options.layer is not None or options.no_caption or options.table or options.width != Look.width:
        raise InputError(
            "--width, --layer, --table and --no-caption are for pictures: a page fits any screen, and plays"
        )
    if options.live:
        _export_live_page(options, document)
    else:
        complete(write_page(options.out, _content(options, document), options.theme == "dark", Extras()))


def _export_live_page(options: argparse.Namespace, document: Document) -> None:
    # Only now, or every picture would wait for these.
    from explorer.live.address import COMPARE, Address
    from explorer.live.export.assignment import coding_for
    from explorer.live.export.runtime import cache, is_kept
    from explorer.live.export.writing import LivePage, write_live_page

    if isinstance(document, Lesson) or given_puzzle(options, document):
        raise InputError("a live page opens on a scene: leave out --live for a lesson or for puzzles")
    scene = given_scene(options, document)
    opening = Address(scene, search := SEARCHES[scene.search])
    if options.compare:
        opening = opening._replace(tab=COMPARE, rivals=(SEARCHES[options.compare], search))
    page = LivePage(opening, coding_for(options.assignment), options.theme == "dark")
    page.check()
    if options.assignment and not page.coding.statement:
        tell(f"{options.assignment} has no statement.md, so the page has no statement.\n")
    if not is_kept():
        tell(f"Fetching Pyodide, NumPy and CodeMirror with npm and pip. They are kept in {cache()}\n")
    with Progress() as progress:
        for share in write_live_page(options.out, page):
            progress.update(f"making the page ({share:.0%})")


def _content(options: argparse.Namespace, document: Document) -> Content:
    is_changed = any(getattr(options, key, None) is not None for key in (*KEYS, "stars", "goal", "puzzle"))
    if isinstance(document, Lesson):
        if is_changed or options.compare:
            raise InputError("a lesson has its own scenes: leave out the scene options")
        return lesson_page(document)
    puzzle = given_puzzle(options, document)
    if puzzle and options.compare:
        raise InputError("--compare is for a search: a puzzle is played by hand")
    if puzzle:
        puzzle_set = PuzzleSet(AIMS[puzzle.goal], (puzzle,))
        if isinstance(document, PuzzleSet) and not is_changed:
            puzzle_set = document
        content = set_page(puzzle_set)  # first, as it refuses a set that is too large with no search
        check_solvable(puzzle_set.puzzles, options.puzzle or 1)
        return content
    scene = given_scene(options, document)
    if scene.start is None:
        raise InputError("a page needs a search: add --start and --end, or give a lesson or a puzzle set")
    if options.compare:
        return race_page(scene, (SEARCHES[options.compare], SEARCHES[scene.search]))
    return search_page(scene)


def _export_picture(options: argparse.Namespace, document: Document, kind: str) -> None:
    if kind not in (*STILLS, ".gif"):
        raise InputError(
            f"cannot write {options.out}: the name must end in .png, .svg, .pdf, .gif, .html or .zip"
        )
    for option in filter(vars(options).get, ("compare", "live")):
        raise InputError(f"--{option} is for a page: give a name that ends in .html")
    subject = given_puzzle(options, document) or given_scene(options, document)
    look = Look(options.width, options.theme == "dark", not options.no_caption)
    if options.table and isinstance(subject, Puzzle):
        raise InputError("--table is for a search: a puzzle has no table")
    look = replace(look, pane=Pane.TABLE) if options.table else look
    if options.layer is not None and isinstance(subject, Puzzle):
        raise InputError("--layer is for a search: a puzzle has no layers")
    if isinstance(subject, Puzzle):
        check_solvable([subject], options.puzzle or 1)
        _export_puzzle(options.out, subject, replace(look, camera=Camera(flipped=subject.flipped)))
    elif kind in STILLS:
        picture, caption = _position(subject, options.layer)
        write_bytes(options.out, STILLS[kind]([picture], caption, look))
    elif options.layer is not None:
        raise InputError("--layer is for a picture: a GIF shows every layer")
    elif subject.start is None:
        raise InputError("a GIF needs a search: add --start and --end")
    else:
        complete(write_gif(options.out, subject, look))


def _export_puzzle(path: Path, puzzle: Puzzle, look: Look) -> None:
    answer = answer_to(puzzle)
    if still := STILLS.get(path.suffix.lower()):
        write_bytes(path, still([solved(answer)], answer_caption(answer), look))
    else:
        complete(write_frames(path, film_of(answer), look))


def _position(scene: Scene, layer: int | None) -> tuple[Picture, Caption]:
    if scene.start is None and layer is None:
        return Picture(scene), Caption(scene.summary)
    solo = Solo(Trace(scene))
    step = solo.trace.pull_to(None if layer is None or layer < 0 else layer)
    if layer is not None and not 0 <= layer <= solo.trace.turns:
        raise InputError(f"--layer must be from 0 to {solo.trace.turns} for this search, not {layer}")
    solo.go_to(step)
    if solo.routes:
        solo.routes.finish()
    picture = solo.picture()
    return picture, with_route(solo.caption(), scene, picture.route)
