"""A step as the teacher is typing it, the questions that fit it, and its keys for the file."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace

from explorer.errors import InputError
from explorer.features.lessons.checks import check_step
from explorer.features.lessons.format import CHOICE, VERSION, LessonStep, check_size
from explorer.features.lessons.text import FENCE
from explorer.formats.fields import parse_json
from explorer.formats.settings import read_home_file, write_home_file
from explorer.playback.picture import Bookmark, Pane, Show
from explorer.solver.searches import named_in_scenes
from explorer.trace.trace import Trace
from explorer.trace.work import complete

FILE, FILE_VERSION, KEPT = "lesson-drafts.json", 1, 20
RIGHT = "*"  # before the right one of the choices
QUESTIONS = {  # each with the words that it begins with
    "click_next_square": "Which square does the search take next?",
    "distance": "What is the distance of {node} once the next square is taken?",
    "cost": "What does this search’s route cost?",
    "least_cost": "What is the least that a route can cost?",
    "moves": "How many moves does this search’s route have?",
    "fewest_moves": "How many moves does the shortest route have?",
    "routes": "How many shortest routes are there?",
    "next_layer": "How many squares are in the next layer?",
    "click_next_layer": "Mark every square in the next layer.",
    "click_meeting": "Mark the squares where the two sides meet.",
    "click_jumps": "Mark every square that is one move from {start}.",
    "jumps": "How many squares are one move from {start}?",
    "reached": "How many squares will the search reach?",
    "taken": "How many times will the search take a square from the frontier?",
    "farthest": "How many moves away is the farthest square?",
    "edges": "How many edges are there?",
    "meeting": "On how many squares do the two sides meet?",
    "route": "Play a shortest route.",
    CHOICE: "",
}
_SHOWS = {Pane.TABLE: "table", Pane.CODE: "queue", Pane.LAYERS: "layers"}


def step_at(bookmark: Bookmark) -> LessonStep:
    """Return a step with no words yet, which shows what was on screen."""
    scene, search, step = bookmark.scene, bookmark.search, bookmark.step
    check_size(scene)
    scene = replace(scene, search=named_in_scenes(search, scene)) if search else scene
    run = search if search and search.is_faulty else None
    blank = LessonStep("", "", scene, 0, 0, "", None, "", "", "", run, version=VERSION)
    if step is None:
        return replace(blank, run=None)
    if bookmark.rival:
        return replace(blank, compare=bookmark.rival, layer=None if step else 0)
    trace = Trace(scene, search)
    trace.pull_to(0, step + 1)
    snapshot = trace.at(step)
    show = "tree" if bookmark.pane is Pane.LAYERS and (scene.own_graph or bookmark.show is Show.TREE) else ""
    show = show or _SHOWS[bookmark.pane]
    if snapshot.done:
        show = "routes" if bookmark.show is Show.ALL_ROUTES and trace.search.finds_all_routes else show
        return replace(
            blank, layer=None, show="" if show == "layers" and bookmark.show is Show.ROUTE else show
        )
    is_whole = trace.search.has_layers and step == trace.end_of(snapshot.turn) and not scene.own_graph
    return replace(blank, show=show, layer=snapshot.turn if is_whole else 0, square=0 if is_whole else step)


def position_keys(step: LessonStep) -> dict[str, object]:
    searches = {"compare": step.compare and step.compare.name, "run": step.run and step.run.name}
    keys = {"layer": "end" if step.layer is None else step.layer, "square": step.square, "show": step.show}
    return {key: value for key, value in (keys | searches).items() if value}


def fitting_questions(step: LessonStep) -> tuple[dict[str, str], str]:
    """Return the questions that this step can ask, with their words, and a node to ask about."""
    scene, fitting, node = step.scene, {}, step.node
    trace = Trace(scene, step.search) if scene.start else None
    if trace and not node and step.layer is not None:
        after = trace.at(trace.next_take(trace.pull_to(step.layer, step.square)))
        added = sorted(after.added_entries, key=lambda entry: entry.earlier_depth is None)
        node = scene.graph.name(added[0].node if added else int(after.sides[after.side].reached_nodes[-1]))
    shows_cost = step.layer is None and step.search.counts_costs  # which would be the answer
    is_idle = dict.fromkeys(("cost", "least_cost"), shows_cost or not scene.has_costs) | {
        "edges": not scene.own_graph
    }
    is_idle |= dict.fromkeys(("meeting", "click_meeting"), len(step.search.sides) < 2)
    for ask, words in QUESTIONS.items():
        with suppress(InputError):
            if ask == step.ask or not is_idle.get(ask):
                trial = replace(step, title="", text="", question="", after="", choices=(), ask=ask)
                complete(check_step(replace(trial, node=node if ask == "distance" else ""), lambda: trace))
                fitting[ask] = scene.say(words, node="{node}", start="{start}")
    return fitting, node


@dataclass
class Draft:
    """In its texts, each line is a paragraph."""

    title: str = ""
    text: str = ""
    ask: str = ""
    question: str = ""
    node: str = ""
    choices: str = ""  # a line each
    after: str = ""

    @classmethod
    def of(cls, step: LessonStep) -> "Draft":
        choices = (f"{RIGHT} {text}" if at == step.right else text for at, text in enumerate(step.choices, 1))
        return cls(step.title, step.text, step.ask, step.question, step.node, "\n".join(choices), step.after)

    def keys(self) -> dict[str, object]:
        """Return the keys of the file. What the question has no use for is None."""
        choices = [line.strip() for line in self.choices.split("\n") if line.strip() and self.ask == CHOICE]
        right = [number for number, choice in enumerate(choices, 1) if choice.startswith(RIGHT)]
        if self.ask == CHOICE and len(right) != 1:
            raise InputError(f"write each choice on a line of its own, and put {RIGHT} before the right one")
        keys: dict[str, object] = {
            "title": " ".join(self.title.split()),
            "text": _paragraphs(self.text),
            "ask": self.ask,
            "node": self.ask == "distance" and self.node.strip(),
            "question": self.ask and _paragraphs(self.question),
            "choices": [choice.removeprefix(RIGHT).strip() for choice in choices],
            "right": sum(right),
            "after": self.ask and _paragraphs(self.after),
        }
        return {key: value or None for key, value in keys.items()}


def _paragraphs(text: str) -> str:
    """Return the text as the file has it, where only a blank line ends a paragraph."""
    parts = text.strip().split(FENCE)
    parts[::2] = (part.replace("\n\n", "\n").replace("\n", "\n\n") for part in parts[::2])
    return FENCE.join(parts)


class Drafts:
    """What was typed and is in no lesson yet. It comes back when that step's form opens again."""

    def __init__(self) -> None:
        self._drafts: dict[str, Draft] | None = None
        self._kept = ""

    @property
    def by_step(self) -> dict[str, Draft]:
        """By the text of the step that it changes, or "" for a new step."""
        if self._drafts is None:
            self._drafts, names = {}, {field.name for field in fields(Draft)}
            with suppress(InputError):
                match parse_json(read_home_file(FILE)):
                    case {"drafts": dict(drafts)}:
                        for step, draft in drafts.items():
                            if isinstance(draft, dict) and draft.keys() <= names:
                                self._drafts[step] = Draft(
                                    **{key: str(value) for key, value in draft.items()}
                                )
        return self._drafts

    def keep(self) -> None:
        if self._drafts is not None:
            drafts = {step: asdict(draft) for step, draft in list(self._drafts.items())[-KEPT:]}
            text = json.dumps({"version": FILE_VERSION, "drafts": drafts}, indent=2) + "\n"
            if text != self._kept and write_home_file(FILE, text):
                self._kept = text
