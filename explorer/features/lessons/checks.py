"""Refusing what a step's scene cannot give, when the lesson opens and not in front of a class."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache, partial

from explorer.errors import InputError
from explorer.features.lessons.facts import distance_after
from explorer.features.lessons.format import BOARD_QUESTIONS, CHOICE, GROUP_OF, Lesson, LessonStep
from explorer.formats.fields import check_known, within
from explorer.trace.trace import Trace
from explorer.trace.work import Task
from explorer.words import say

_NEEDS = {
    "start": "{use} needs a start",
    "end": "{use} needs a start and an end",
    "route": "{use} needs a route between a start and an end",
    "compare": "{use} needs a compare key",
}
_ABOUT_ROUTES = ("{other_moves}", "{other_cost}")


def check_lesson(lesson: Lesson, report: Callable[[float], None] | None = None) -> Task:
    """Check every step. `report` is told the share of them that are done."""
    trace_of = lru_cache(maxsize=1)(Trace)  # a hundred steps can share a maze
    for number, step in enumerate(lesson.steps, 1):
        with within(lesson.path.name) if lesson.path else nullcontext(), within(f"step {number}"):
            yield from check_step(step, partial(trace_of, step.scene, step.search))
        if report:
            report(number / len(lesson.steps))


def check_step(step: LessonStep, trace_of: Callable[[], Trace | None]) -> Task:
    uses = _uses(step)
    _check_keys(step, uses)
    is_about_a_search = (
        step.used_facts & {"routes", "next_layer", "distance"} or step.ask == "click_next_square"
    )
    if (is_about_a_search or "route" in uses.values()) and (trace := trace_of()):
        yield from trace.pulls()
        _check_result(step, uses, trace)


def _uses(step: LessonStep) -> dict[str, str]:
    """Return all that the step draws on, as its author wrote it, each with its group of facts."""
    uses = {}
    for fact in step.quoted_facts:
        check_known(fact, GROUP_OF, "fact in { }")
        uses[f"{{{fact}}}"] = GROUP_OF[fact]
    if step.ask and step.ask != CHOICE:
        uses[f'ask = "{step.ask}"'] = GROUP_OF[BOARD_QUESTIONS.get(step.ask, step.ask)]
    if step.layer != 0 or step.square or step.show not in ("", "graph"):
        uses["a position in the search, or show,"] = "start"
    if step.show == "route":
        uses['show = "route"'] = "route"
    if step.run:
        uses["run"] = "end"
    if step.compare:
        uses["compare"] = "route" if uses.keys() & _ABOUT_ROUTES or step.compare.is_faulty else "end"
    return uses


def _check_keys(step: LessonStep, uses: dict[str, str]) -> None:
    start, end = step.scene.start, step.scene.end
    if not step.ask and (step.question or step.after):
        raise InputError("question and after need an ask key, which says what the answer is")
    ends = start and end
    has = {"scene": True, "start": start, "end": ends, "route": ends, "compare": step.compare}
    for use, group in uses.items():
        if not has[group]:
            raise InputError(say(_NEEDS[group], use=use))
    if step.compare and (step.ask in BOARD_QUESTIONS or step.show or step.square):
        raise InputError(
            "a step with compare can ask only for a number or a choice, and has no show or square"
        )
    is_about_a_search = step.layer or step.square or step.ask.startswith(("click_next", "click_meeting"))
    if step.show == "route" and is_about_a_search:
        raise InputError('show = "route" draws no search, so it has no layer, square or question about those')
    if step.scene.own_graph and (step.ask == "route" or "size" in step.used_facts):
        raise InputError('ask = "route" and {size} need a board, and this scene is a graph')
    if bool(step.node) != bool(step.used_facts & {"node", "distance"}):
        raise InputError('ask = "distance" and a node key go together, as in node = "D"')
    if step.node and step.compare:
        raise InputError("a step with compare cannot ask for a distance")
    if step.ask == "route" and start == end:
        raise InputError('ask = "route" needs an end that is not the start')
    if "next_layer" in step.ask and step.square:
        raise InputError("the next layer can be asked for only after a whole layer: leave out square")


def _check_result(step: LessonStep, uses: dict[str, str], trace: Trace) -> None:
    result, search, facts = trace.latest, trace.latest.search, step.used_facts
    for use, group in uses.items():
        if group == "route" and result.moves is None:
            raise InputError(say(_NEEDS[group], use=use))
    if "routes" in facts and not search.finds_all_routes:
        raise InputError(f"the search “{search.label}” does not count routes")
    if "next_layer" in facts and not search.has_layers:
        raise InputError(f"the search “{search.label}” has no layers to ask for")
    if "next_layer" in facts and (step.layer is None or step.layer >= result.turn):
        raise InputError(f"there is no next layer: this search ends at layer = {result.turn}")
    needs_a_step = step.ask == "click_next_square" or "distance" in facts
    now = trace.pull_to(step.layer, step.square)
    if (
        needs_a_step
        and (trace.next_take(now) if step.node or step.scene.own_graph else now + 1) > result.taken
    ):
        sentence = "there is no next square to take: this search ends after {taken:# square|# squares}"
        raise InputError(step.scene.say(sentence, taken=result.taken))
    if "distance" in facts and distance_after(step, trace) is None:
        raise InputError(f"{step.node} is not reached by the next step, so it has no distance")
