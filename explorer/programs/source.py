"""A program as the user has it: a source file, or a command."""

import ast
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from explorer.errors import InputError
from explorer.formats.files import MB, read_bytes
from explorer.formats.folders import check_plain_file
from explorer.formats.text import decode

MAX_SOURCE = 1 * MB


class Language(Enum):
    PYTHON = "Python"
    C = "C"
    CPP = "C++"
    JAVA = "Java"


LANGUAGES = {
    ".py": Language.PYTHON,
    ".c": Language.C,
    ".cpp": Language.CPP,
    ".cc": Language.CPP,
    ".cxx": Language.CPP,
    ".c++": Language.CPP,
    ".java": Language.JAVA,
}
KINDS = "Python (.py), C (.c), C++ (.cpp) or Java (.java)"
_READS_INPUT = re.compile(r"\binput\b|\bstdin\b|\bfileinput\b|\bopen\(0")


class Task(Enum):
    JUDGE = auto()  # read a judge file, and print the answers
    FUNCTION = auto()  # define search(start, end, neighbours)


@dataclass(frozen=True)
class Source:
    path: Path
    language: Language
    text: str
    parts: tuple[Path, ...] = ()  # further files to compile with it
    python: str = ""  # the interpreter, if the user has named one

    @property
    def name(self) -> str:
        return self.path.name

    @cached_property
    def tree(self) -> ast.Module | None:
        if self.language is Language.PYTHON:
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse(self.text)
        return None

    @cached_property
    def task(self) -> Task:
        """A file that has the function, and also reads input when it is imported, is for the judge."""
        body = self.tree.body if self.tree else []
        if not any(map(_is_search, body)):
            return Task.JUDGE
        unguarded = (it for it in body if not (isinstance(it, ast.If) and "__name__" in ast.dump(it.test)))
        names = {getattr(node, "id", getattr(node, "attr", "")) for it in unguarded for node in ast.walk(it)}
        return Task.JUDGE if names & {"input", "stdin"} else Task.FUNCTION

    @property
    def can_start(self) -> bool:
        """Whether it is a program, and not only a part of one."""
        if self.language is Language.PYTHON:
            return self.task is Task.FUNCTION or bool(_READS_INPUT.search(self.text))
        return bool(re.search(r"\bmain\s*\(", self.text))


@dataclass(frozen=True)
class Invocation:
    """A command that starts a program in any language."""

    words: tuple[str, ...]
    task = Task.JUDGE

    @property
    def name(self) -> str:
        return " ".join(Path(word).name or word for word in self.words)

    @property
    def script(self) -> Source | None:
        """The file in a command such as `python solver.py`."""
        python, *rest = self.words
        if len(rest) == 1 and re.fullmatch(r"(?i)(py|python|pypy)[\d.]*(\.exe)?", Path(python).name):
            with suppress(InputError):
                return replace(read_source(Path(rest[0])), python=python)
        return None


Program = Source | Invocation


def _is_search(node: ast.stmt) -> bool:
    if not (isinstance(node, ast.FunctionDef) and node.name == "search" and len(node.args.args) == 3):
        return False
    third = node.args.args[2].arg
    calls = (it.func for it in ast.walk(node) if isinstance(it, ast.Call))
    return third.startswith("neighbo") or any(getattr(it, "id", "") == third for it in calls)


def without_txt(name: str) -> Path:
    """Notepad likes to add .txt."""
    return Path(re.sub(r"(?i)\.txt$", "", name))


def language_of(name: str) -> Language | None:
    return LANGUAGES.get(without_txt(name).suffix.lower())


def read_source(path: Path) -> Source:
    check_plain_file(path)
    data, language = read_bytes(path, MAX_SOURCE), language_of(path.name)
    if language is None:
        raise InputError(f"{path.name} is not {KINDS}: for any other program, give its command after --")
    text = decode(data)
    if "\0" in text or text.startswith("{\\rtf"):
        raise InputError(f"{path.name} is not plain text: save it from a code editor")
    # Code that was copied from a web page is often indented with no-break spaces.
    return Source(path.absolute(), language, text.replace("\xa0", " "))
