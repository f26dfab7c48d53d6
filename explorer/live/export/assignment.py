"""What a live page carries of an assignment: its statement, its starter and its samples, and no more."""

import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from explorer.errors import InputError
from explorer.features.your_code.examples import STARTERS, WITH_A_BUG
from explorer.formats.fields import within
from explorer.formats.files import MB, asset, read_bytes
from explorer.formats.folders import is_file, natural_order
from explorer.formats.text import decode, is_plain
from explorer.programs.assignments.folder import programs_named, read_description
from explorer.programs.assignments.opening import folder_of, is_a_knights, opened
from explorer.programs.assignments.own import OwnAssignment
from explorer.programs.room import Terms
from explorer.programs.source import Language
from explorer.view.pages.content import Markup
from explorer.view.pages.pictures import Data

MAX_SAMPLES = 1 * MB
STATEMENTS = "statement.md", "statement.md.txt", "statement.txt"
_KEPT = {
    "p",
    "ul",
    "ol",
    "li",
    "em",
    "strong",
    "blockquote",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
    "hr",
}


class Coding(NamedTuple):
    """What Your code begins with."""

    title: str = ""  # of an assignment
    statement: list[Markup] = []  # noqa: RUF012
    programs: list[Data] = []  # noqa: RUF012
    assignment: Data | None = None  # as samples.py takes it

    @property
    def key(self) -> str:
        """Under which the browser keeps its code. Two terms may each have an assignment called week3."""
        samples = (self.assignment or {}).get("samples")
        first = samples[0][1] if isinstance(samples, list) else ""
        digest = sha256(f"{self.programs[0]['text']}{first}".encode(errors="replace")).hexdigest()
        return self.title and f"{self.title} {digest[:8]}"


def _program(file: str, text: str, title: str, group: str) -> Data:
    return {"file": file, "text": text, "title": title, "group": group}


def coding_for(name: str | None) -> Coding:
    """With an assignment there are no programs with a bug to find, as each is nearly a solution."""
    if name is None:
        groups = {"Starters": STARTERS, "Find the bug": WITH_A_BUG}
        examples = ((example, group) for group, examples in groups.items() for example in examples)
        return Coding(
            programs=[
                _program(it.file, it.path.read_text("utf-8"), it.title, group) for it, group in examples
            ]
        )
    if is_a_knights(name):
        starter = STARTERS[name == "knight-function"]
        program = _program(starter.file, starter.path.read_text("utf-8"), starter.file, "This assignment")
        return Coding("Knight Moves", _statement(asset(f"programs/{name}.md")), [program])
    folder = folder_of(name)
    with within(f"the assignment {name}"):
        described = read_description(folder)
        samples = [pair for group in described.groups.values() for pair in group.cases if not pair.is_secret]
        if not samples:
            raise InputError(
                "it has no samples, and a page carries no secret case: put some into data/sample"
            )
        if sum(len(pair.given) + len(pair.expected) for pair in samples) > MAX_SAMPLES:
            raise InputError(f"a page carries up to {MAX_SAMPLES / MB:g} MB of samples")
        files = {path.name.lower(): path for path in filter(is_file, folder.iterdir())}
        statement = next((_statement(files[name]) for name in STATEMENTS if name in files), [])
        starters = [it.text for it in programs_named(folder, "starter") if it.language is Language.PYTHON]
    if any(pair.name in described.unanswered for pair in samples):
        with opened(name, Terms()) as ((solved,), _):
            assert isinstance(solved, OwnAssignment)
            samples = [pair for pair in solved.pairs if not pair.is_secret]
    file = Path(described.file or "solution").with_suffix(".py").name
    assignment: Data = {
        "title": described.title,
        "samples": [pair[:3] for pair in sorted(samples, key=lambda pair: natural_order(pair.name))],
        "seconds": described.seconds,
        "function": described.function,
        "parameters": described.parameters,
        "hasManyAnswers": bool(described.accept),
    }
    return Coding(
        described.title,
        statement,
        [_program(file, "".join(starters[:1]), file, "This assignment")],
        assignment,
    )


def _statement(path: Path) -> list[Markup]:
    with within(path.name):
        text = decode(read_bytes(path, MB)).replace("\xa0", " ")
        if not is_plain(text):
            raise InputError("it is not plain text")
    if ".md" not in path.name.lower():
        return [["pre", text.strip("\n")]]
    text = re.sub(
        r"(?s)<!--.*?(?:-->|\Z)", "", text
    )  # a preview hides these, so they may be notes to oneself
    return _markup(SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)))


def _markup(node: SyntaxTreeNode) -> list[Markup]:
    """Return only elements that hold text. A link shows its address, and a picture its description."""
    inner = [part for child in node.children for part in _markup(child)]
    match node.type:
        case "text":
            return [node.content]
        case "softbreak":
            return [" "]
        case "hardbreak":
            return [["br"]]
        case "code_inline":
            return [["code", node.content]]
        case "code_block" | "fence":
            return [["pre", node.content.rstrip("\n")]]
        case "heading":
            return [["h2" if node.tag == "h1" else "h3", *inner]]
        case "link":
            return inner if node.markup == "autolink" else [*inner, f" ({node.attrs['href']})"]
        case "image":
            return [["em", "(A picture is left out: ", *inner, ")"]]
    return [[node.tag, *inner]] if not node.is_root and node.tag in _KEPT else inner
