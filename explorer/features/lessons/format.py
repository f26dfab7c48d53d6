"""Lesson files: TOML with a title and steps. They hold questions, but never the answers."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from explorer.board.scene import Scene
from explorer.errors import InputError, quoted
from explorer.features.lessons.counterexample import counterexample
from explorer.formats.fields import Fields, check_keys, check_known, check_version, field, within, word_field
from explorer.formats.scenes import scene_from
from explorer.solver.searches import SEARCHES, Search
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace
from explorer.words import say

VERSION = 1
MAX_LENGTH, MAX_STEPS, MAX_TEXT, MAX_TITLE, MAX_LESSON_SIZE = 500_000, 100, 600, 80, 300
MAX_HUNTS = 10  # each may try every pair of squares

# The facts that a text can quote as {name}, by what the step must have for them to exist.
FACTS = {
    "scene": ("size", "squares"),
    "start": ("start", "jumps", "reached", "farthest", "next_layer"),
    "end": ("end", "routes", "meeting"),
    "route": ("moves", "from_start", "from_end"),
    "compare": ("other_moves", "other_reached", "percent"),
}
NUMBER_QUESTIONS = ("moves", "routes", "reached", "jumps", "farthest", "next_layer", "meeting")
# Each question that is answered on the board, with the fact that it needs.
BOARD_QUESTIONS = {
    "click_jumps": "jumps",
    "click_next_layer": "next_layer",
    "click_meeting": "moves",
    "route": "moves",
}
SHOWS = ("jumps", "queue", "layers", "routes")
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")

_STEP_KEYS = (
    "title",
    "text",
    "scene",
    "layer",
    "square",
    "show",
    "compare",
    "find",
    "ask",
    "question",
    "after",
)
_GROUP_OF = {fact: group for group, facts in FACTS.items() for fact in facts}
_NEEDS = {
    "start": "{use} needs a start",
    "end": "{use} needs a start and an end",
    "route": "{use} needs a route between a start and an end",
    "compare": "{use} needs a compare key",
}
_STRING_OR_COMMENT = re.compile(
    r"""
    "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5} | " (?: [^"\\\n]++ | \\. )*+ "?
    | '{3} (?: [^']++ | '(?!'') )*+ '{0,5} | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.DOTALL | re.VERBOSE,
)
# Advice by what tomllib says, or else by what the line holds.
_TOML_ADVICE = {
    r"[=,\[]\s*[“”„‘’«]|^\s*[“„]": 'use straight quotes ("), not curly ones',
    "Cannot overwrite|Cannot declare": "a key appears twice, or a line [[step]] is missing",
    "Invalid value": "put text in quotes, and write true and false in lower case",
    "Illegal character '.n'": 'close the quotes, or put text of several lines between """ and """',
    "Unescaped|Invalid hex": "write a backslash twice",
    r"inline table|[{,]\s*$": "keep { } on one line, with commas between its keys",
    "after a statement": 'write a quote inside text as \\"',
}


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


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[LessonStep, ...]


def parse_lesson(text: str) -> Lesson:
    fields = _parse_toml(text)
    check_version(fields, VERSION)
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
            steps.append(_parse_step(table, steps[-1].scene if steps else Scene()))
    return Lesson(_text(fields, "title", MAX_TITLE, needed=True), _text(fields, "summary", 200), tuple(steps))


def _parse_toml(text: str) -> Fields:
    if len(text) > MAX_LENGTH:
        raise InputError(f"a lesson can have up to {MAX_LENGTH:,} characters")
    text = re.sub("[\xa0\u202f\u3000]", " ", text)  # pasted spaces, which TOML refuses outside quotes
    if re.search(r"(?:\.[ \t]*+[\w-]++[ \t]*+){4}", _STRING_OR_COMMENT.sub("x", text)):
        raise InputError("a key has too many dots in it")  # tomllib is quadratic in their number
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _toml_error(str(error), text) from None
    except (ValueError, RecursionError):
        raise InputError("the TOML is nested too deeply, or holds an absurd number") from None


def _toml_error(message: str, text: str) -> InputError:
    where = re.search(r"at line (\d+), column \d+\)$", message)
    lines = text.rstrip().split("\n")[: int(where[1]) if where else None]
    step = sum(line.replace(" ", "").lstrip().startswith("[[step]]") for line in lines)
    clues = f"{message[:200]}\n{lines[-1][:200]}"
    advice = [advice for clue, advice in _TOML_ADVICE.items() if re.search(clue, clues, re.M)]
    place = [f"step {step}"] if step else []
    return InputError(": ".join([*place, "broken TOML", message[:200], *advice[:1]]))


def _fact_as_known(match: re.Match[str]) -> str:
    """{ Next layer } is meant as {next_layer}. Other braces, such as a set's, are just text."""
    fact = re.sub(r"[\s-]+", "_", match[1].strip().lower())
    return f"{{{fact}}}" if fact in _GROUP_OF else match[0]


def _text(fields: Fields, key: str, limit: int, needed: bool = False) -> str:
    """Text as it will be shown: lines run together, and a blank line starts a paragraph."""
    text = re.sub(r"[\0-\x08\x0e-\x1b\x7f-\x9f\u200b\ufeff]", "", field(fields, key, str, ""))
    text = re.sub(r"\{([\w\s-]{1,20})\}", _fact_as_known, text)
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n[^\S\n]*\n", text))
    text = "\n".join(filter(None, paragraphs))
    if len(text) <= 4 * limit:  # normalising is quadratic in a run of accents
        text = unicodedata.normalize("NFC", text)
    if needed and not text:
        raise InputError(f"{key} is missing")
    if len(text) > limit:
        raise InputError(f"{key} has {len(text):,} characters, and only {limit} fit on the screen")
    return text


def _choice(fields: Fields, key: str, known: tuple[str, ...]) -> str:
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


def _parse_step(fields: Fields, scene: Scene) -> LessonStep:
    check_keys(fields, _STEP_KEYS)
    if "scene" in fields:
        table = field(fields, "scene", dict, {})
        if strays := [key for key in table if key in _STEP_KEYS]:
            raise InputError(f"{strays[0]} belongs to the step, not to its scene: move it above the scene")
        with within("scene"):
            scene = scene_from(table)
    if scene.size > MAX_LESSON_SIZE:
        raise InputError(f"a lesson’s board can have a size of up to {MAX_LESSON_SIZE}")
    if _choice(fields, "find", ("counterexample",)):
        scene = counterexample(scene)
    ask = _choice(fields, "ask", (*NUMBER_QUESTIONS, *BOARD_QUESTIONS))
    step = LessonStep(
        title=_text(fields, "title", MAX_TITLE),
        text=_text(fields, "text", MAX_TEXT, needed=True),
        scene=scene,
        layer=_layer(fields),
        square=_count(fields, "square"),
        show=_choice(fields, "show", SHOWS),
        compare=SEARCHES.get(_choice(fields, "compare", tuple(SEARCHES))),
        ask=ask,
        question=_text(fields, "question", MAX_TEXT // 3, needed=bool(ask)),
        after=_text(fields, "after", MAX_TEXT // 2),
    )
    _check_step(step)
    return step


def _check_step(step: LessonStep) -> None:
    """Refuse what the step's scene cannot give, now rather than in front of a class."""
    uses = {}
    for fact in PLACEHOLDER.findall(f"{step.title} {step.text} {step.question} {step.after}"):
        check_known(fact, _GROUP_OF, "fact in { }")
        uses[f"{{{fact}}}"] = _GROUP_OF[fact]
    if step.ask:
        uses[f'ask = "{step.ask}"'] = _GROUP_OF[BOARD_QUESTIONS.get(step.ask, step.ask)]
    elif step.question or step.after:
        raise InputError("question and after need an ask key, which says what the answer is")
    if step.layer != 0 or step.square or step.show:
        uses["a position in the search, or show,"] = "start"
    if step.compare:
        uses["compare"] = "route" if "{other_moves}" in uses or step.compare.is_faulty else "end"
    for use, group in uses.items():
        if not _has(step, group):
            raise InputError(say(_NEEDS[group], use=use))
    counts_routes = step.ask == "routes" or "{routes}" in uses
    if counts_routes and not (search := _searched(step.scene).search).finds_all_routes:
        raise InputError(f"the search “{search.label}” does not count routes")
    if step.compare and (step.ask in BOARD_QUESTIONS or step.show or step.square):
        raise InputError("a step with compare can ask only for a number, and has no show or square")
    if step.ask == "route" and step.scene.start == step.scene.end:
        raise InputError('ask = "route" needs an end that is not the start')
    if "next_layer" in step.ask and step.square:
        raise InputError("the next layer can be asked for only after a whole layer: leave out square")
    if "next_layer" in step.ask or "{next_layer}" in uses:
        turns = _searched(step.scene).turn
        if not (search := _searched(step.scene).search).has_layers:
            raise InputError(f"the search “{search.label}” has no layers to ask for")
        if step.layer is None or step.layer >= turns:
            raise InputError(f"there is no next layer: this search ends at layer = {turns}")


def _has(step: LessonStep, group: str) -> bool:
    start, end = step.scene.start, step.scene.end
    if group == "route":
        return bool(start and end) and _searched(step.scene).moves is not None
    return bool({"scene": True, "start": start, "end": start and end, "compare": step.compare}[group])


@lru_cache(maxsize=1)  # a hundred steps can share one long maze
def _searched(scene: Scene) -> Snapshot:
    return Trace(scene).finish()
