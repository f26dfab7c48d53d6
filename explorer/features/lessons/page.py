"""A lesson as a page. Each step is played through once, and every answer is marked beforehand."""

import json
import re
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import groupby, product

from explorer.board.scene import Scene
from explorer.board.square import Size, Square
from explorer.errors import InputError
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import BOARD_QUESTIONS, Lesson, LessonStep
from explorer.features.lessons.run import ANSWER, MISSED_NUMBER, VERDICTS, Outcome, StepRun, close_to
from explorer.features.lessons.text import Layout, blocks
from explorer.formats.fen import format_fen
from explorer.formats.fields import within
from explorer.playback import challenge
from explorer.playback import questions as marking
from explorer.playback.challenge import Challenge
from explorer.playback.picture import Caption, Picture, Show
from explorer.playback.questions import Marking, NextSquare
from explorer.playback.race import differ_in_quality
from explorer.playback.walk import obstacle_words, rule_of
from explorer.puzzles.par import NEVER
from explorer.view.pages.content import Content, Kind, Making, Node, as_part, waiting_for
from explorer.view.pages.pictures import Data, Pictures, squares_of
from explorer.view.pages.reel import Panes, Reel, lane_head, settle
from explorer.view.pages.walk_table import Bar, WalkTable
from explorer.view.panes import shows_tree
from explorer.words import say, shortened

MOST_FRAMES, FRAMES_IN_ALL = 60, 1500  # of one reel, and of all the steps' first reels


def lesson_page(lesson: Lesson) -> Content:
    for number, step in enumerate(lesson.steps, 1):
        with within(f"step {number}"):
            check_room(step)
    return Content(Kind.LESSON, lesson.title, partial(_make, lesson))


def _make(lesson: Lesson, pictures: Pictures) -> Making[Data]:
    pictures.most_frames = min(pictures.most_frames, MOST_FRAMES, FRAMES_IN_ALL // len(lesson.steps))
    steps, run = [], None
    for number, step in enumerate(lesson.steps):
        facts = Facts(step)
        yield from as_part(waiting_for(facts.prepare()), number, len(lesson.steps))
        run = StepRun(facts, run)
        steps.append((yield from as_part(_step(run, pictures), number, len(lesson.steps))))
    verdicts = {outcome.name: words for outcome, words in VERDICTS.items()}
    return {"key": _key(lesson), "summary": lesson.summary, "steps": steps, "verdicts": verdicts}


def _key(lesson: Lesson) -> str:
    """A browser keeps the answers under it. They outlast a new export, but no change of a question."""
    questions = [
        [it.ask, it.question, it.choices, it.right, it.layer, it.square, it.search.name, _plainly(it.scene)]
        if it.ask
        else None
        for it in lesson.steps
    ]
    return sha256(json.dumps([lesson.title, questions]).encode()).hexdigest()[:16]


def _plainly(scene: Scene) -> list[object]:
    ground = (
        scene.blocks.hex(),
        [row.hex() for row in scene.costs],
        scene.position and format_fen(scene.position),
    )
    return [scene.size, scene.piece.name, scene.start, scene.end, scene.avoid_attacks, *ground]


def _step(run: StepRun, pictures: Pictures) -> Making[Data]:
    step, markup = run.step, run.step.has_markup
    has_chart = not run.race and not run.with_code and (step.show == "layers" or shows_tree(run.explained()))
    panes = Panes(run.with_code, run.with_frontier, has_chart)
    searches = [run.solo.trace.search if run.solo else step.search]  # with no end, it floods instead
    if run.race:
        searches = [lane.trace.search for lane in run.race.lanes]
    data: Data = {
        "title": text_nodes(run.title, markup),
        "text": text_nodes(run.text, markup),
        "lanes": [lane_head(search, panes, is_named=bool(run.race)) for search in searches],
        "frames": (yield from as_part(_reel(run, Reel(pictures, panes)), 0, 2)),
    }
    if step.ask:
        question = question_of(run, pictures)
        run.check()
        question |= {"text": text_nodes(run.question, markup), "after": text_nodes(run.after, markup)}
        frames = yield from as_part(_reel(run, Reel(pictures, panes)), 1, 2)
        data["question"] = question | {"frames": frames}
    return data


def _reel(run: StepRun, reel: Reel) -> Making[list[Data]]:
    """What the step shows now, and all that it would play by itself."""
    playback, shoot = run.solo or run.race, partial(_shoot, run, reel)
    plays = bool(playback and playback.playing)
    if playback:
        yield from settle(playback)
    shoot(None)
    if plays and run.race:
        yield from reel.race(run.race, shoot)
    elif plays and run.solo:
        yield from reel.solo(run.solo, run.solo.stop_at or 0, shoot)
    return reel.frames


def _shoot(run: StepRun, reel: Reel, in_its_place: Show | None) -> None:
    if in_its_place and run.show in (Show.SEARCH, Show.TREE):
        return  # no route will cover the meeting
    if race := run.race:
        is_judged = differ_in_quality(race.scene, (lane.search for lane in race.lanes))
        lanes = [reel.racing_lane(lane, in_its_place or run.show, is_judged) for lane in race.lanes]
        reel.add(lanes, None, race.timeline().label)
    elif run.challenge:
        reel.add(
            [reel.lane(Picture(run.step.scene, small_ends=True, without_piece=True), run.explained())],
            None,
            "",
        )
    else:
        (picture,) = run.pictures(in_its_place)
        lane = reel.lane(replace(picture, badges={}, hop=0), run.explained())  # the page draws the badges
        reel.add([lane], _caption(run, picture), run.solo.timeline().label if run.solo else "")


def _caption(run: StepRun, picture: Picture) -> Caption | None:
    """For a screen reader. A result could give the answer away."""
    if run.solo and picture.snapshot and not (run.asking and run.solo.at_end):
        return run.solo.caption(run.show)
    return None


MAX_TOUCHED_SIZE = 40  # on a phone, a square of that board is 8 pixels wide


def check_room(step: LessonStep) -> None:
    if step.ask in BOARD_QUESTIONS and step.scene.size.longest > MAX_TOUCHED_SIZE:
        limit = Size(MAX_TOUCHED_SIZE, MAX_TOUCHED_SIZE)
        raise InputError(
            f"on a page, a question is answered on a board of up to {limit}, "
            f"as the squares of {step.scene.size} are too small to tap"
        )


def _inline(text: str, has_markup: bool) -> list[Node]:
    parts = re.split("`([^`]+)`", text) if has_markup else [text]
    return [["code", part] if number % 2 else part for number, part in enumerate(parts)]


def text_nodes(text: str, has_markup: bool) -> list[Node]:
    nodes: list[Node] = []
    for kind, group in groupby(blocks(text, has_markup), lambda block: block.kind):
        if kind is Layout.CODE:
            nodes.append(["pre", "\n".join(block.text for block in group)])
        elif kind is Layout.ITEM:
            items: list[Node] = [
                ["li", ["span", it.bullet], ["span", *_inline(it.text, True)]] for it in group
            ]
            nodes.append(["ul", *items])
        else:
            nodes += [["p", *_inline(block.text, has_markup)] for block in group]
    return nodes


def question_of(run: StepRun, pictures: Pictures) -> Data:
    scene = run.step.scene
    if run.choices:
        return _choice(run)
    if run.challenge:
        return _route(run.challenge, pictures) | _board(scene)
    if isinstance(run.marking, NextSquare):
        return _one_square(run.marking) | _board(scene)
    if run.marking:
        return _squares(run.marking) | _board(scene)
    return _number(run.facts.number(run.step.ask))


def _all_squares(scene: Scene) -> list[Square]:
    return list(product(range(scene.size.width), range(scene.size.height)))


def _board(scene: Scene) -> Data:
    notes = {scene.name(it): why.name.lower() for it in _all_squares(scene) if (why := scene.obstacle(it))}
    notes |= {scene.name(it): name for it, name in ((scene.end, "flag"), (scene.start, "start")) if it}
    return {"grid": squares_of(scene), "notes": notes}


def _number(truth: int) -> Data:
    """In digits, as a number of routes can be too large for JavaScript's own numbers."""
    close, answer = close_to(truth), shortened(truth)
    return {
        "kind": "number",
        "truth": str(truth),
        "close": [str(close[0]), str(close[-1])],
        "right": say(ANSWER, answer=answer),
        "wrong": say(MISSED_NUMBER, answer=answer, attempt="{attempt}"),
    }


def _choice(run: StepRun) -> Data:
    markup = run.step.has_markup
    marks = []
    for number in range(len(run.choices) + 1):
        outcome, words = run.mark_choice(number)
        if outcome is Outcome.WRONG:
            words = ["You chose:", run.choices[number - 1], *words]
        # Each part keeps its own direction of writing.
        marks.append([outcome.name, *(["bdi", *_inline(f"{it} ", markup)] for it in words)])
    return {"kind": "choice", "choices": [_inline(choice, markup) for choice in run.choices], "marks": marks}


def _squares(asked: Marking) -> Data:
    scene = asked.scene
    objections = {scene.name(it): asked.objection(it) for it in _all_squares(scene) if it not in asked.answer}
    sentences = sorted(set(objections.values()))
    return {
        "kind": "squares",
        "answer": [scene.name(square) for square in sorted(asked.answer)],
        "objections": {name: sentences.index(words) for name, words in objections.items()},
        "sentences": sentences,
        "found": marking.FOUND if asked.answer else marking.NONE,
        "missed": marking.MISSED,
    }


def _one_square(asked: NextSquare) -> Data:
    scene, marks = asked.scene, {}
    for square in _all_squares(scene):
        asked.click(square)
        marks[scene.name(square)] = [
            (Outcome.RIGHT if asked.perfect else Outcome.WRONG).name,
            *asked.feedback(),
        ]
        asked.click(square)
    return {"kind": "square", "answer": list(map(scene.name, asked.answer)), "marks": marks}


def _route(game: Challenge, pictures: Pictures) -> Data:
    scene, start = game.scene, game.path[0]
    table = WalkTable(scene, start, [game.end], rule_of(scene.piece))
    for square in _all_squares(scene):
        if words := obstacle_words(scene, square):
            table.danger(square, [Bar(words, square)])
            continue
        table.to_go(square, [0 if square == game.end else NEVER, game.to_go(square) or NEVER])
        for landing in game.board.landings(square):
            table.move(square, landing)
    return {
        "kind": "route",
        "walk": table.finish(weights=[1]),
        "mover": pictures.man(scene.piece.name, scene.is_white),
        "won": " ".join((challenge.WON, challenge.NO_SHORTER)),
        "lost": " ".join((challenge.WASTED, challenge.BETTER)),
    }
