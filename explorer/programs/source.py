"""A program as the user has it: a source file, a folder of files, or a command."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate, chain, islice, product
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from explorer.errors import InputError
from explorer.formats.files import MB, read_bytes
from explorer.formats.folders import check_plain_file, is_file
from explorer.formats.text import decode, is_plain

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
HEADERS = (".h", ".hpp", ".hh")
MOST_SOURCES = 200
MOST_LOOKED_AT = 2000  # entries of the folders around a named file

Files = Mapping[PurePosixPath, bytes]


class Task(Enum):
    JUDGE = auto()  # read standard input, and print the answers
    FUNCTION = auto()  # define a function, such as search(start, end, neighbours)


@dataclass(frozen=True)
class Source:
    path: Path
    language: Language
    text: str
    python: str = ""  # the interpreter, if the user has named one
    handed_in: Files | None = field(default=None, compare=False, repr=False)  # if its path is one of these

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
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree)) if self.tree else []

    @property
    def imports(self) -> list[str]:
        """The dotted name of each module that it may import."""
        names = []
        for node in self.nodes:
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names += [f"{node.module or ''}.{alias.name}".strip(".") for alias in node.names]
        return names

    @property
    def imported_stems(self) -> set[str]:
        """The names of the files and folders that it may import."""
        return {part for name in self.imports for part in name.split(".")}

    @property
    def is_in_a_package(self) -> bool:
        return any(isinstance(node, ast.ImportFrom) and node.level for node in self.nodes)

    def functions(self, parameters: int | None = None) -> list[str]:
        """Returns the functions that take so many arguments. A method has its class's name in front."""
        body = self.tree.body if self.tree else []
        holders = {"": body} | {f"{node.name}.": node.body for node in body if isinstance(node, ast.ClassDef)}
        names = []
        for prefix, nodes in holders.items():
            for node in nodes:
                if isinstance(node, ast.FunctionDef) and node.name != "__init__":
                    most = len(node.args.posonlyargs + node.args.args) - bool(prefix)
                    if parameters is None or most - len(node.args.defaults) <= parameters <= most:
                        names.append(prefix + node.name)
        return list(dict.fromkeys(names))


class Folder(NamedTuple):
    """All that one student has handed in."""

    files: Files
    unread: tuple[str, ...] = ()  # why some of it could not be opened


@dataclass(frozen=True)
class Invocation:
    """A command that starts a program in any language."""

    words: tuple[str, ...]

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


def without_txt(name: str) -> Path:
    """Returns the name without the .txt that Notepad likes to add."""
    return Path(re.sub(r"(?i)\.txt$", "", name))


def language_of(name: str) -> Language | None:
    return LANGUAGES.get(without_txt(name).suffix.lower())


def is_code(name: str) -> bool:
    return bool(language_of(name)) or name.lower().endswith(HEADERS)


def code_text(data: bytes) -> str:
    """Returns the text without no-break spaces, with which code from a web page is often indented."""
    return decode(data).replace("\xa0", " ")


def source_of(path: Path, data: bytes, handed_in: Files | None = None) -> Source:
    language, text = language_of(path.name), code_text(data)
    if language is None:
        raise InputError(f"{path.name} is not {KINDS}: for any other program, give its command after --")
    if not is_plain(text):
        raise InputError(f"{path.name} is not plain text: save it from a code editor")
    return Source(path, language, text, handed_in=handed_in)


def read_source(path: Path) -> Source:
    check_plain_file(path)
    return source_of(path.absolute(), read_bytes(path, MAX_SOURCE))


def with_its_parts(source: Source) -> tuple[Files, PurePosixPath]:
    """Returns only the files that a named one may need, as it may lie in Downloads, and its own place."""
    if source.handed_in:
        return source.handed_in, PurePosixPath(source.path.as_posix())
    # In a project, headers and packages are found from the folder that holds src.
    root = next((path.parent for path in source.path.parents[:4] if path.name == "src"), source.path.parent)
    found = {source.path: source.text.encode(errors="replace")}
    parts = _modules(source, root, {source.path}) if source.tree else _sources_near(source, root)
    for path in parts:
        with suppress(InputError):
            found.setdefault(path, read_bytes(path, MAX_SOURCE))
    files = {PurePosixPath(path.relative_to(root).as_posix()): data for path, data in found.items()}
    return files, next(iter(files))


def _modules(source: Source, root: Path, seen: set[Path]) -> Iterator[Path]:
    folders = [folder for folder in source.path.parents if folder.is_relative_to(root)]
    for folder, name in product(folders, source.imports):
        for package in islice(accumulate(name.split("."), Path.joinpath, initial=folder), 1, None):
            for path in (Path(f"{package}.py"), package / "__init__.py"):
                if path not in seen and is_file(path):
                    seen.add(path)
                    yield path
                    with suppress(InputError):
                        yield from _modules(read_source(path), root, seen)


def _sources_near(source: Source, root: Path) -> Iterator[Path]:
    """Yields the files of its language, the nearest first."""
    is_native = source.language in (Language.C, Language.CPP)
    wanted = {Language.C, Language.CPP, None} if is_native else {source.language} - {Language.PYTHON}
    paths = (path for pattern in ("*", "*/*", "*/*/*", "*/*/*/*") for path in root.glob(pattern))
    near = chain(source.path.parent.glob("*"), islice(paths, MOST_LOOKED_AT))
    code = (
        path for path in near if is_code(path.name) and language_of(path.name) in wanted and is_file(path)
    )
    return islice(code, MOST_SOURCES)
