"""A step's words for a page, and its question with every answer marked beforehand."""

import re
from itertools import groupby, product

from explorer.board.scene import Scene
from explorer.board.square import Size, Square
from explorer.errors import InputError
from explorer.features.lessons.format import BOARD_QUESTIONS, LessonStep
from explorer.features.lessons.step_run import ANSWER, MISSED_NUMBER, Outcome, StepRun, close_to
from explorer.features.lessons.text import Kind, blocks
from explorer.playback import challenge
from explorer.playback import questions as marking
from explorer.playback.challenge import Challenge
from explorer.playback.questions import Marking, NextSquare
from explorer.playback.walk import obstacle_words, rule_of
from explorer.puzzles.par import NEVER
from explorer.view.pages.content import Node
from explorer.view.pages.pictures import Data, Pictures, squares_of
from explorer.view.pages.walk_table import Bar, WalkTable
from explorer.words import say, shortened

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
        if kind is Kind.CODE:
            nodes.append(["pre", "\n".join(block.text for block in group)])
        elif kind is Kind.ITEM:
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
