"""Lesson files: TOML with a title and steps. They hold questions, but never the answers."""

import re
import tomllib
from dataclasses import dataclass

from explorer.formats.fields import Fields, check_keys, check_known, check_version, field, within
from explorer.formats.scenes import scene_from
from explorer.solver.counterexample import counterexample
from explorer.solver.errors import InputError, quoted
from explorer.solver.scene import Scene
from explorer.solver.search import min_moves
from explorer.solver.searches import COMPARABLE, FAULTY

VERSION = 1
MAX_LENGTH, MAX_STEPS, MAX_TEXT, MAX_TITLE, MAX_LESSON_SIZE = 500_000, 100, 600, 80, 300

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
_NEEDS = {
    "start": "a start",
    "end": "a start and an end",
    "route": "a route between a start and an end",
    "compare": "a compare key",
}


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    scene: Scene
    layer: int | None  # layers played; None for the whole search
    square: int  # squares taken after that
    show: str
    compare: str  # a second search to run beside the scene's
    ask: str
    question: str
    after: str  # shown once the question is answered


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[Step, ...]


def parse_lesson(text: str) -> Lesson:
    fields = _parse_toml(text)
    check_version(fields, VERSION)
    check_keys(fields, ("version", "title", "summary", "step"))
    tables = fields.get("step")
    if not isinstance(tables, list) or not 1 <= len(tables) <= MAX_STEPS:
        raise InputError(f"a lesson has 1 to {MAX_STEPS} steps, each begun by a line [[step]]")
    steps: list[Step] = []
    for number, table in enumerate(tables, 1):
        with within(f"step {number}"):
            if not isinstance(table, dict):
                raise InputError("begin each step with a line [[step]]")
            steps.append(_parse_step(table, steps[-1].scene if steps else Scene()))
    return Lesson(_text(fields, "title", MAX_TITLE, needed=True), _text(fields, "summary", 200), tuple(steps))


def _parse_toml(text: str) -> Fields:
    if len(text) > MAX_LENGTH:
        raise InputError(f"a lesson can have up to {MAX_LENGTH:,} characters")
    if re.search(r"(?m)^[^=\n]{1000,}=|\.(?:[\w\"' -]{1,40}\.){200}", text):  # tomllib is quadratic in these
        raise InputError("a key is absurdly long")
    # Text pasted from a word processor or a web page has no-break spaces, which TOML refuses outside quotes.
    text = re.sub(
        r"(?m)^[\w \t\xa0\u3000]*(?:=[ \t\xa0\u3000]*)?", lambda key: re.sub(r"\s", " ", key[0]), text
    )
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        where = re.search(r"at line (\d+)", str(error))
        lines = text.split("\n")[: int(where[1])] if where else text.split("\n")
        step = sum(line.strip().startswith("[[step]]") for line in lines)
        curly = re.search(r"=\s*[“”„‘’«]", lines[-1])
        advice = ': use straight quotes ("), not curly ones' if curly else ""
        raise InputError(
            f"{f'step {step}: ' if step else ''}broken TOML: {str(error)[:200]}{advice}"
        ) from None
    except (ValueError, RecursionError):
        raise InputError("the TOML is nested too deeply, or holds an absurd number") from None


def _text(fields: Fields, key: str, limit: int, needed: bool = False) -> str:
    """Text as it will be shown: lines run together, and a blank line starts a paragraph."""
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n[^\S\n]*\n", field(fields, key, str, "")))
    text = "\n".join(filter(None, paragraphs))
    if needed and not text:
        raise InputError(f"{key} is missing")
    if len(text) > limit:
        raise InputError(f"{key} has {len(text):,} characters, and only {limit} fit on the screen")
    return text


def _choice(fields: Fields, key: str, known: tuple[str, ...]) -> str:
    word = field(fields, key, str, "")
    if word:
        check_known(word, known, f"value of {key}")
    return word


def _count(fields: Fields, key: str) -> int:
    count = field(fields, key, int, 0)
    if count < 0:
        raise InputError(f"{key} must be 0 or more, not {quoted(count)}")
    return count


def _parse_step(fields: Fields, scene: Scene) -> Step:
    check_keys(fields, _STEP_KEYS)
    if "scene" in fields:
        with within("scene"):
            scene = scene_from(field(fields, "scene", dict, {}))
    if scene.size > MAX_LESSON_SIZE:
        raise InputError(f"a lesson’s board can have a size of up to {MAX_LESSON_SIZE}")
    if _choice(fields, "find", ("counterexample",)):
        scene = counterexample(scene)
    whole = isinstance(fields.get("layer"), str) and _choice(fields, "layer", ("end",))
    ask = _choice(fields, "ask", (*NUMBER_QUESTIONS, *BOARD_QUESTIONS))
    step = Step(
        title=_text(fields, "title", MAX_TITLE),
        text=_text(fields, "text", MAX_TEXT, needed=True),
        scene=scene,
        layer=None if whole else _count(fields, "layer"),
        square=_count(fields, "square"),
        show=_choice(fields, "show", SHOWS),
        compare=_choice(fields, "compare", tuple(COMPARABLE)),
        ask=ask,
        question=_text(fields, "question", MAX_TEXT // 3, needed=bool(ask)),
        after=_text(fields, "after", MAX_TEXT // 2),
    )
    _check_step(step)
    return step


def _check_step(step: Step) -> None:
    """Refuse what the step's scene cannot give, now rather than in front of a class."""
    start, end, board = step.scene.start, step.scene.end, step.scene.board
    has = {
        "scene": True,
        "start": start,
        "end": start and end,
        "route": start and end and board.is_open(end) and min_moves(board, start, end) is not None,
        "compare": step.compare,
    }
    group_of = {fact: group for group, facts in FACTS.items() for fact in facts}
    uses = {}
    for fact in PLACEHOLDER.findall(f"{step.title} {step.text} {step.question} {step.after}"):
        check_known(fact, group_of, "fact in { }")
        uses[f"{{{fact}}}"] = group_of[fact]
    if step.ask:
        uses[f'ask = "{step.ask}"'] = group_of[BOARD_QUESTIONS.get(step.ask, step.ask)]
    elif step.question or step.after:
        raise InputError("question and after need an ask key, which says what the answer is")
    if step.layer != 0 or step.square or step.show:
        uses["a position in the search, or show,"] = "start"
    if step.compare:
        uses["compare"] = "route" if "{other_moves}" in uses or step.compare == FAULTY else "end"
    for use, group in uses.items():
        if not has[group]:
            raise InputError(f"{use} needs {_NEEDS[group]}")
    if step.compare and (step.ask in BOARD_QUESTIONS or step.show or step.square):
        raise InputError("a step with compare can ask only for a number, and has no show or square")
    if "next_layer" in step.ask and (step.layer is None or step.square):
        raise InputError("the next layer can be asked for only after a whole layer, before the end")
