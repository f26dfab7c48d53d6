"""A lesson as a page: each step is played through once, up to its question and then from its answer."""

import json
from dataclasses import replace
from functools import partial
from hashlib import sha256

from explorer.board.scene import Scene
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import Lesson
from explorer.features.lessons.page_questions import check_room, question_of, text_nodes
from explorer.features.lessons.step_run import VERDICTS, StepRun
from explorer.formats.fen import format_fen
from explorer.formats.fields import within
from explorer.playback.picture import Caption, Picture, Show
from explorer.playback.race import differ_in_quality
from explorer.view.pages.content import Content, Kind, Making, as_part, waiting_for
from explorer.view.pages.pictures import Data, Pictures
from explorer.view.pages.reel import Panes, Reel, lane_head, settle
from explorer.view.panes import shows_tree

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
