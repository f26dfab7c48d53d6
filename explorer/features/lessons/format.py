"""Lesson files: TOML with a title and steps. The solver gives the answers, but for a multiple choice."""

import dataclasses
import re
import unicodedata
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from explorer.board.scene import Scene
from explorer.errors import InputError, quoted
from explorer.features.lessons.scenes import SceneFiles, counterexample
from explorer.features.lessons.text import outside_code, tidied, without_code
from explorer.formats.fields import (
    Fields,
    check_keys,
    check_known,
    checked_version,
    field,
    within,
    word_field,
)
from explorer.formats.scenes import parse_end
from explorer.formats.toml import parse_toml
from explorer.solver.searches import SEARCHES, Search
from explorer.words import run_together

VERSION = 3
MAX_STEPS, MAX_TEXT, MAX_TITLE, MAX_LESSON_SIZE = 100, 600, 80, 300
MAX_HUNTS = 10  # each may try every pair of squares
MAX_CHOICES, MAX_LINES = 5, 14

# The facts that a text can quote as {name}, by what the step must have for them to exist.
FACTS = {
    "scene": ("size", "squares", "nodes", "edges"),
    "start": ("start", "jumps", "reached", "taken", "farthest", "next_layer", "node", "distance"),
    "end": ("end", "routes", "meeting"),
    "route": ("moves", "from_start", "from_end", "cost", "fewest_moves", "least_cost"),
    "compare": ("other_moves", "other_cost", "other_reached", "other_taken", "percent"),
}
GROUP_OF = {fact: group for group, facts in FACTS.items() for fact in facts}
_FIRST_VERSION = {  # of each fact that came later
    **dict.fromkeys(("edges", "taken", "cost", "fewest_moves", "least_cost", "other_cost", "other_taken"), 2),
    **dict.fromkeys(("nodes", "node", "distance"), 3),
}
NUMBER_QUESTIONS = (
    *("moves", "routes", "reached", "jumps", "farthest", "next_layer", "meeting"),
    *("edges", "taken", "cost", "fewest_moves", "least_cost", "distance"),
)
# Each question that is answered on the board, with the fact that it needs.
BOARD_QUESTIONS = {
    "click_jumps": "jumps",
    "click_next_layer": "next_layer",
    "click_next_square": "start",
    "click_meeting": "moves",
    "route": "moves",
}
CHOICE = "choice"
SHOWS = ("jumps", "route", "queue", "frontier", "layers", "table", "tree", "routes", "graph")
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")

_STEP_KEYS = (
    *("title", "text", "scene", "layer", "square", "show", "compare", "run", "find"),
    *("ask", "node", "question", "choices", "right", "after"),
)


@dataclass(frozen=True)
class LessonStep:
    title: str
    text: str
    scene: Scene
    layer: int | None  # layers played; None for the whole search
    square: int  # squares taken after that
    show: str
    compare: Search | None  # a second search to run beside the scene's
    ask: str
    question: str
    after: str  # shown once the question is answered
    run: Search | None = None  # in place of the scene's, which cannot be a faulty one
    choices: tuple[str, ...] = ()
    right: int = 0  # which of those, from 1
    version: int = 1
    node: str = ""  # whose distance is asked for

    @property
    def search(self) -> Search:
        return self.run or SEARCHES[self.scene.search]

    @property
    def has_markup(self) -> bool:
        """Return whether it can have lists and code. In version 1, a dash and a backquote are only text."""
        return self.version > 1

    @property
    def quoted_facts(self) -> list[str]:
        texts = self.title, self.text, self.question, *self.choices, self.after
        return [fact for text in texts for fact in PLACEHOLDER.findall(without_code(text, self.has_markup))]

    @property
    def used_facts(self) -> set[str]:
        """Return the facts that it quotes, and the one that its question needs."""
        return {*self.quoted_facts, BOARD_QUESTIONS.get(self.ask, self.ask)} & GROUP_OF.keys()


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[LessonStep, ...]
    path: Path | None = dataclasses.field(default=None, compare=False)


def parse_lesson(text: str, path: Path | None = None) -> Lesson:
    """Return the lesson, checked as far as that needs no search. `check_lesson` does the rest."""
    fields = parse_toml(text)
    version = checked_version(fields, VERSION)
    files = SceneFiles(path, version)
    check_keys(fields, ("version", "title", "summary", "step"))
    tables = fields.get("step")
    if not isinstance(tables, list) or not 1 <= len(tables) <= MAX_STEPS:
        raise InputError(f"a lesson has 1 to {MAX_STEPS} steps, each begun by a line [[step]]")
    if sum(isinstance(table, dict) and "find" in table for table in tables) > MAX_HUNTS:
        raise InputError(f"up to {MAX_HUNTS} steps can have a find key; a step with no scene keeps the last")
    steps: list[LessonStep] = []
    for number, table in enumerate(tables, 1):
        with within(f"step {number}"):
            if not isinstance(table, dict):
                raise InputError("begin each step with a line [[step]]")
            steps.append(_parse_step(table, steps[-1].scene if steps else Scene(), version, files))
    title, summary = _text(fields, "title", MAX_TITLE, needed=True), _text(fields, "summary", 200)
    return Lesson(title, summary, tuple(steps), path)


def _facts_as_known(text: str, version: int) -> str:
    """Return the text with {next_layer} for { Next layer }. Other braces, such as a set's, are just text."""

    def as_known(match: re.Match[str]) -> str:
        fact = re.sub(r"[\s-]+", "_", match[1].strip().lower())
        is_known = fact in GROUP_OF and version >= _FIRST_VERSION.get(fact, 1)
        return f"{{{fact}}}" if is_known else match[0]

    return re.sub(r"\{([\w\s-]{1,20})\}", as_known, text)


def _text(fields: Fields, key: str, limit: int, needed: bool = False, version: int = 1) -> str:
    """Return a text as it will be shown, with a line for each paragraph."""
    text = re.sub(r"[\0-\x08\x0e-\x1b\x7f-\x9f\u200b\ufeff]", "", field(fields, key, str, ""))
    with within(key):
        text = tidied(text, version > 1)
    if len(text) <= 4 * limit:  # normalising is quadratic in a run of accents
        text = outside_code(text, version > 1, partial(_facts_as_known, version=version))
        text = unicodedata.normalize("NFC", text)
    if needed and not text:
        raise InputError(f"{key} is missing")
    if len(text) > limit:
        raise InputError(f"{key} has {len(text):,} characters, and only {limit} fit on the screen")
    if version > 1 and (lines := text.count("\n") + 1) > MAX_LINES:
        raise InputError(f"{key} has {lines} paragraphs, items and lines of code, and only {MAX_LINES} fit")
    return text


def _word(fields: Fields, key: str, known: tuple[str, ...]) -> str:
    word = word_field(fields, key, "")
    if word:
        check_known(word, known, f"value of {key}")
    return word


def _count(fields: Fields, key: str) -> int:
    count = field(fields, key, int, 0)
    if count < 0:
        raise InputError(f"{key} must be 0 or more, not {quoted(count)}")
    return count


def _layer(fields: Fields) -> int | None:
    if not isinstance(fields.get("layer"), str):
        return _count(fields, "layer")
    if word_field(fields, "layer", "") != "end":
        raise InputError(f'layer must be "end" or a number without quotes, not {quoted(fields["layer"])}')
    return None


def _choices(fields: Fields, ask: str, version: int) -> tuple[tuple[str, ...], int]:
    """Return the choices, and which of them is right."""
    written: list[object] = field(fields, "choices", list, [])
    if ask != CHOICE:
        if written or "right" in fields:
            raise InputError(f'choices and right need ask = "{CHOICE}"')
        return (), 0
    if not 2 <= len(written) <= MAX_CHOICES:
        raise InputError(f'ask = "{CHOICE}" needs 2 to {MAX_CHOICES} choices, as in choices = ["Yes", "No"]')
    texts = (str(choice) if type(choice) is int else choice for choice in written)
    named = {f"choice {number}": text for number, text in enumerate(texts, 1)}
    choices = tuple(run_together(_text(named, name, MAX_TITLE, True, version)) for name in named)
    if not 1 <= (right := field(fields, "right", int, 0)) <= len(choices):
        raise InputError(f"right must say which choice is the right one, from 1 to {len(choices)}")
    return choices, right


def check_size(scene: Scene) -> None:
    if not scene.own_graph and scene.size.longest > MAX_LESSON_SIZE:
        raise InputError(f"a lesson’s board can have a size of up to {MAX_LESSON_SIZE}")


def _parse_step(fields: Fields, scene: Scene, version: int, files: SceneFiles) -> LessonStep:
    check_keys(fields, _STEP_KEYS)
    if "scene" in fields:
        table = field(fields, "scene", dict, {})
        if strays := [key for key in table if key in _STEP_KEYS]:
            raise InputError(f"{strays[0]} belongs to the step, not to its scene: move it above the scene")
        with within("scene"):
            scene = files.scene(table)
    check_size(scene)
    if _word(fields, "find", ("counterexample",)):
        scene = counterexample(scene)
    ask = _word(fields, "ask", (*NUMBER_QUESTIONS, *BOARD_QUESTIONS, "click_next_node", CHOICE))
    ask = "click_next_square" if ask == "click_next_node" else ask
    with within("node"):
        node = scene.name(parse_end(str(fields["node"]), scene)) if "node" in fields else ""
    choices, right = _choices(fields, ask, version)
    return LessonStep(
        title=_text(fields, "title", MAX_TITLE, version=version),
        text=_text(fields, "text", MAX_TEXT, True, version),
        scene=scene,
        layer=_layer(fields),
        square=_count(fields, "square"),
        show=_word(fields, "show", SHOWS),
        compare=SEARCHES.get(_word(fields, "compare", tuple(SEARCHES))),
        ask=ask,
        question=_text(fields, "question", MAX_TEXT // 3, bool(ask), version),
        after=_text(fields, "after", MAX_TEXT // 2, version=version),
        run=SEARCHES.get(_word(fields, "run", tuple(SEARCHES))),
        choices=choices,
        right=right,
        version=version,
        node=node,
    )
