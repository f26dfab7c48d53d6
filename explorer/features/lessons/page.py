"""A lesson as a page. Each step is played through once, and every answer is marked beforehand."""

from dataclasses import replace
from functools import partial
from itertools import groupby, product

from explorer.board.scene import Scene
from explorer.board.square import Size, Square
from explorer.errors import InputError
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import BOARD_QUESTIONS, Lesson, LessonStep
from explorer.features.lessons.homework import homework_of, lesson_key
from explorer.features.lessons.run import MISSED_NUMBER, VERDICTS, Outcome, StepRun, close_to, quoted_choice
from explorer.features.lessons.text import Block, Layout, blocks, spans
from explorer.playback import challenge
from explorer.playback import questions as marking
from explorer.playback.challenge import Challenge
from explorer.playback.picture import Picture, Show
from explorer.playback.questions import Marking, NextSquare
from explorer.playback.race import differ_in_quality
from explorer.playback.walk import obstacle_words, rule_of
from explorer.puzzles.par import NEVER
from explorer.view.pages.content import Content, Making, Markup, PageKind, as_part, waiting_for
from explorer.view.pages.frames import Animation, Panes, lane_head, settle
from explorer.view.pages.panes import caption_markup, for_any_hand, race_news
from explorer.view.pages.pictures import Data, Pictures, squares_of
from explorer.view.pages.walk_table import Bar, WalkTable
from explorer.view.panes import shows_tree
from explorer.words import say, shortened

MOST_FRAMES, FRAMES_IN_ALL = 60, 1500  # of one animation, and of all the steps' first animations
MAX_TOUCHED = Size(40, 40)  # on a phone, a square of that board is 8 pixels wide


def lesson_page(lesson: Lesson) -> Content:
    for number, step in enumerate(lesson.steps, 1):
        if (
            step.ask in BOARD_QUESTIONS
            and not step.scene.own_graph
            and step.scene.size.longest > MAX_TOUCHED.longest
        ):
            raise InputError(
                f"step {number}: on a page, a question is answered on a board of up to {MAX_TOUCHED}, "
                f"as the squares of {step.scene.size} are too small to tap"
            )
    return Content(PageKind.LESSON, lesson.title, partial(_make, lesson), homework_of(lesson))


def _make(lesson: Lesson, pictures: Pictures) -> Making[Data]:
    pictures.most_frames = min(pictures.most_frames, MOST_FRAMES, FRAMES_IN_ALL // len(lesson.steps))
    steps, run = [], None
    for number, step in enumerate(lesson.steps):
        facts = Facts(step)
        yield from as_part(waiting_for(facts.prepare()), number, len(lesson.steps))
        run = StepRun(facts, run)
        steps.append((yield from as_part(_step(run, pictures), number, len(lesson.steps))))
    verdicts = {outcome.name: words for outcome, words in VERDICTS.items()}
    return {"key": lesson_key(lesson), "summary": lesson.summary, "steps": steps, "verdicts": verdicts}


def _step(run: StepRun, pictures: Pictures) -> Making[Data]:
    step = run.step
    has_chart = not run.race and not run.with_code and (step.show == "layers" or shows_tree(run.explained()))
    panes = Panes(run.with_code, run.with_frontier, has_chart, run.with_table)
    searches = [run.solo.trace.search if run.solo else step.search]  # with no end, it floods instead
    if run.race:
        searches = [lane.trace.search for lane in run.race.lanes]
    data: Data = {
        "title": _markup(run.title, step),
        "text": _markup(run.text, step),
        "lanes": [lane_head(search, panes, is_named=bool(run.race)) for search in searches],
        "frames": (yield from as_part(_frames(run, Animation(pictures, panes)), 0, 2)),
    }
    if step.ask:
        question = _question(run, pictures)
        run.check()
        text = _markup(run.question, step)
        if step.ask in BOARD_QUESTIONS:
            text = list(map(for_any_hand, text))
        question |= {"text": text, "after": _markup(run.after, step)}
        frames = yield from as_part(_frames(run, Animation(pictures, panes)), 1, 2)
        data["question"] = question | {"frames": frames}
    return data


def _frames(run: StepRun, animation: Animation) -> Making[list[Data]]:
    """Return the frames of what the step shows now, and of all that it would play by itself."""
    playback, add_frame = run.solo or run.race, partial(_add_frame, run, animation)
    plays = bool(playback and playback.playing)
    if playback:
        yield from settle(playback)
    add_frame(None)
    if plays and run.race:
        yield from animation.race(run.race, add_frame)
    elif plays and run.solo:
        yield from animation.solo(run.solo, run.solo.stop_at or 0, add_frame)
    return animation.frames


def _add_frame(run: StepRun, animation: Animation, in_its_place: Show | None) -> None:
    if in_its_place and run.show in (Show.SEARCH, Show.TREE):
        return  # no route will cover the meeting
    if race := run.race:
        is_judged = differ_in_quality(race.scene, (lane.search for lane in race.lanes))
        lanes = [animation.racing_lane(lane, in_its_place or run.show, is_judged) for lane in race.lanes]
        animation.add(lanes, [race_news(race, is_judged)], race.timeline().label)
    elif run.challenge:
        empty = Picture(run.step.scene, small_ends=True, without_piece=True)
        animation.add([animation.lane(empty, run.explained())], [], "")
    else:
        (picture,) = run.pictures(in_its_place)
        # A screen reader would be told the result, which may be the answer. The page draws the badges.
        is_secret = bool(run.asking and run.solo and run.solo.at_end)
        lane = animation.lane(replace(picture, badges={}, hop=0), run.explained(), is_secret)
        caption = (
            caption_markup(run.solo.caption(run.show))
            if run.solo and picture.snapshot and not is_secret
            else []
        )
        animation.add([lane], caption, run.solo.timeline().label if run.solo else "")


def _inline(parts: list[str]) -> list[Markup]:
    return [["code", part] if number % 2 else part for number, part in enumerate(parts)]


def _item(item: Block) -> Markup:
    return ["li", ["span", item.bullet], ["span", *_inline(item.spans)]]


def _markup(text: str, step: LessonStep) -> list[Markup]:
    markup: list[Markup] = []
    for layout, group in groupby(blocks(text, step.has_markup), lambda block: block.layout):
        if layout is Layout.CODE:
            markup.append(["pre", "\n".join(line.spans[0] for line in group)])
        elif layout is Layout.ITEM:
            markup.append(["ul", *map(_item, group)])
        else:
            markup += [["p", *_inline(paragraph.spans)] for paragraph in group]
    return markup


def _question(run: StepRun, pictures: Pictures) -> Data:
    scene = run.step.scene
    if run.choices:
        return _choice(run)
    if run.challenge:
        return _route(run.challenge, pictures) | _board(scene)
    if isinstance(run.marking, NextSquare):
        return _one_square(run.marking) | _board(scene)
    if run.marking:
        return _squares(run.marking) | _board(scene)
    if run.is_exact:
        return _number(f"{run.facts.exactly(run.step.ask):f}", run.facts.written(run.step.ask), None)
    close = close_to(truth := run.facts.number(run.step.ask))
    return _number(str(truth), shortened(truth), [str(close[0]), str(close[-1])])


def _all_squares(scene: Scene) -> list[Square]:
    if graph := scene.own_graph:
        return [vertex.place for vertex in graph.vertices]
    return list(product(range(scene.size.width), range(scene.size.height)))


def _board(scene: Scene) -> Data:
    return {"grid": squares_of(scene), "start": scene.start and scene.name(scene.start)}


def _number(truth: str, answer: str, close: list[str] | None) -> Data:
    """Return the question with its numbers as digits, as a count can be too large for JavaScript."""
    return {
        "kind": "number",
        "truth": truth,
        "close": close,
        "right": say(marking.ANSWER, answer=answer),
        "wrong": say(MISSED_NUMBER, answer=answer, attempt="{attempt}"),
    }


def _choice(run: StepRun) -> Data:
    markup = run.step.has_markup
    marks = []
    for number in range(len(run.choices) + 1):
        outcome, words = run.mark_choice(number)
        if outcome is Outcome.WRONG:
            words = ["You chose", quoted_choice(run.choices[number - 1]), *words]
        # Each part keeps its own direction of writing.
        marks.append([outcome.name, *(["bdi", *_inline(spans(f"{part} ", markup))] for part in words)])
    choices = [_inline(spans(choice, markup)) for choice in run.choices]
    return {"kind": "choice", "choices": choices, "marks": marks}


def _squares(asked: Marking) -> Data:
    scene = asked.scene
    objections = {scene.name(at): asked.objection(at) for at in _all_squares(scene) if at not in asked.answer}
    sentences = sorted(set(objections.values()))
    return {
        "kind": "squares",
        "answer": [scene.name(square) for square in sorted(asked.answer)],
        "objections": {name: sentences.index(words) for name, words in objections.items()},
        "sentences": sentences,
        "found": marking.FOUND if asked.answer else scene.say(marking.NONE),
        "missed": marking.MISSED,
        "solution": asked.solution(),
    }


def _one_square(asked: NextSquare) -> Data:
    scene, marks = asked.scene, {}
    data: Data = {
        "kind": "square",
        "answer": list(map(scene.name, asked.answer)),
        "solution": asked.solution(),
    }
    for square in _all_squares(scene):
        asked.click(square)
        outcome = Outcome.RIGHT if asked.perfect else Outcome.WRONG
        marks[scene.name(square)] = [outcome.name, *asked.feedback()]
        asked.click(square)
    return data | {"marks": marks}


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
