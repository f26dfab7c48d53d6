"""The programs that a set of files makes. In C, C++ and Java the compiler's output tells, not the names."""

import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from explorer.errors import NotMarked
from explorer.formats.files import MB
from explorer.programs.run import Limits
from explorer.programs.solver import Solver, our_python, probe_files
from explorer.programs.source import Language, Source, without_txt

COMPILING = Limits(seconds=90, output=20 * MB)
COMPILERS = {
    Language.C: ("gcc", "clang", "cc"),
    Language.CPP: ("g++", "clang++", "c++"),
    Language.JAVA: ("javac",),
}
MOST_ALONE = 30  # files that are compiled one at a time
MOST_LINKINGS = 3  # of one main, where old versions of a part lie about
_LIGHT_JVM = "-XX:+UseSerialGC", "-XX:-UsePerfData"
_LACKING = re.compile(
    r"fatal error: '?([^\s':]+)(?:: No such file|' file not found)|package (\S+) does not exist"
    r"|[`‘']((?:\w*scanf|\w*printf|fopen|gets|str\w+)_s)['’]"  # Visual Studio's own
)
# What an older javac says of the lists of Java 21, and of the short programs of Java 25.
_NEWER_JAVA = re.compile(
    r"symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed)\("
    r"|expected\n\s*void main\(|preview feature"
)


class CompileError(Exception):
    """The compiler has refused a file. The message is its own."""

    def __init__(self, said: str, source: Source) -> None:
        super().__init__(said)
        self.source = source

    @property
    def line(self) -> int | None:
        found = re.search(r"(?m)^[^:\n]+:(\d+):(?:\d+:)? (?:fatal )?error", str(self))
        return int(found[1]) if found else None

    @property
    def lacking(self) -> str:
        """What was not found, such as a header. Its author's computer may well have it."""
        if found := _LACKING.search(str(self)):
            return "".join(found.groups(""))
        return "a newer Java" if _NEWER_JAVA.search(str(self)) else ""


Outcome = Solver | CompileError


def compiler_for(language: Language) -> str | None:
    return next(filter(None, map(shutil.which, COMPILERS.get(language, ()))), None)


class Builder(ABC):
    def __init__(self, blank: Solver, sources: Mapping[Source, Path]) -> None:
        """Each source has its path in the room. Of a named program, the first is the one that was named."""
        assert blank.room
        self.blank, self.room, self.sources = blank, blank.room, sources

    @abstractmethod
    def programs(self, only_first: bool) -> Iterator[Outcome]: ...

    def _solver(self, main: Source, *command: str) -> Solver:
        return replace(self.blank, command=command, source=main, folder=self.sources[main].parent)

    def _tool(self, source: Source) -> str:
        if found := compiler_for(source.language):
            return found
        language, usual = source.language.value, COMPILERS[source.language][0]
        raise NotMarked(
            f"{source.name} needs a {language} compiler, and none was found on PATH: install {usual}"
        )

    def _beside(self, tool: str, name: str) -> str:
        path = os.pathsep.join([str(Path(tool).resolve().parent), *os.get_exec_path()])
        if found := shutil.which(name, path=path):
            return found
        raise NotMarked(f"{Path(tool).name} is installed, but {name} is not")

    def _run(self, source: Source, *command: str | Path) -> str:
        run = self.room.run(list(map(str, command)), "", COMPILING, self.blank.stop, first_errors=100_000)
        if run.status is None:
            raise NotMarked(f"the compiler ran out of time or memory on {source.name}")
        if run.status:
            said = (run.errors + run.output).replace(f"{self.room.build}{os.sep}", "")
            raise CompileError(re.sub(r"(?m)^java[/\\](\w+[/\\])+", "", said).strip(), source)
        self.room.keep(self.room.build)
        return run.output


class PythonBuilder(Builder):
    def programs(self, only_first: bool) -> Iterator[Outcome]:
        self.room.add({self.room.build / path: data for path, data in probe_files().items()})
        for source, script in islice(self.sources.items(), 1 if only_first else None):
            solver = replace(self._solver(source, our_python()[0], str(script)), script=script)
            yield solver.under_probe() if source.is_in_a_package else solver


class _Object(NamedTuple):
    source: Source
    path: Path
    defines: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()


class NativeBuilder(Builder):
    def programs(self, only_first: bool) -> Iterator[Outcome]:
        objects, sources = list[_Object](), list(self.sources)[:MOST_ALONE]
        for source in sources:
            try:
                objects.append(self._compiled(source))
            except CompileError as error:
                if source is sources[0] or not only_first:
                    yield error
                if source is sources[0] and only_first:
                    return
            if source is sources[0] and objects and (only_first or len(sources) == 1):
                alone = self._linked(objects)
                if isinstance(alone, Solver) or len(sources) == 1:
                    yield alone
                    return
        objects = list(map(self._with_symbols, objects))
        mains = [part for part in objects if part.defines & {"main", "_main"}]
        parts = [part for part in objects if part not in mains]
        for main in objects[:1] if only_first or not mains else mains:
            yield from map(self._linked, islice(_linkings([main], parts), MOST_LINKINGS))

    def _compiled(self, source: Source) -> _Object:
        path = self.room.build / f"{list(self.sources).index(source)}.o"
        # After the system's folders, so that a student's queue.h hides nothing there.
        includes = [word for folder in self.room.folders() for word in ("-idirafter", str(folder))]
        language = "c" if source.language is Language.C else "c++"
        command = [self._tool(source), "-c", "-O2", "-w", "-DONLINE_JUDGE", *includes, "-x", language]
        command += [str(self.sources[source]), "-o", str(path)]
        try:
            self._run(source, *command)
        except CompileError as error:
            if source.language is Language.C:
                raise
            try:  # its author's compiler may take a newer standard for granted
                self._run(source, *command, "-std=gnu++20")
            except CompileError:
                raise error from None
        return _Object(source, path)

    def _with_symbols(self, part: _Object) -> _Object:
        table = self._run(part.source, self._beside(self._tool(part.source), "nm"), "-g", "-P", part.path)
        symbols = re.findall(r"(?m)^(\S+) (\w)", table)
        defines = frozenset(name for name, kind in symbols if kind in "TDBRSC")
        return part._replace(defines=defines, needs=frozenset(name for name, kind in symbols if kind == "U"))

    def _linked(self, objects: Sequence[_Object]) -> Outcome:
        main, paths = objects[0].source, [part.path for part in objects]
        linker = next((part.source for part in objects if part.source.language is Language.CPP), main)
        program = self.room.build / f"{'-'.join(path.stem for path in paths)}.exe"
        try:
            self._run(main, self._tool(linker), *paths, "-o", program, "-lm")
        except CompileError as error:
            return error
        return self._solver(main, str(program))


def _linkings(chosen: list[_Object], parts: list[_Object]) -> Iterator[list[_Object]]:
    """Yields each way to give the chosen files what they need from the parts."""
    defined = frozenset[str]().union(*(part.defines for part in chosen))
    needed = frozenset[str]().union(*(part.needs for part in chosen)) - defined
    on_offer = sorted(name for part in parts for name in part.defines & needed)
    if not on_offer:
        yield chosen
        return
    for part in parts:
        if on_offer[0] in part.defines:
            yield from _linkings([*chosen, part], parts)


class JavaBuilder(Builder):
    def programs(self, only_first: bool) -> Iterator[Outcome]:
        """Yields the mains of all files together if they allow it, or else of each with those it names."""
        tree = self.room.build / "java"
        paths = {
            source: tree / f"v{number}" / _java_path(source) for number, source in enumerate(self.sources)
        }
        self.room.add({path: source.text.encode(errors="replace") for source, path in paths.items()})
        roots = [tree / f"v{number}" for number in range(len(paths))]
        alone = [{source: path} for source, path in paths.items()][: 1 if only_first else MOST_ALONE]

        def together() -> list[Outcome]:
            with suppress(CompileError):
                return [*self._mains(paths, roots, "all")] if len(paths) > 1 else []
            return []

        outcomes = [] if only_first else together()
        for number, files in enumerate([] if outcomes else alone):
            try:
                outcomes += self._mains(files, roots, str(number))
            except CompileError as error:
                # A class that is not public may be in a file of any name.
                own = [made for made in together() if made.source in files] if only_first else []
                outcomes += own or [error]
        first = next(iter(paths))
        yield from outcomes or [CompileError(f"{first.name} has no main method.", first)]

    def _mains(self, files: Mapping[Source, Path], roots: list[Path], name: str) -> list[Solver]:
        first, classes = next(iter(files)), self.room.build / f"classes-{name}"
        javac, sourcepath = self._tool(first), os.pathsep.join(map(str, roots))
        options = ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-proc:none"]
        options += [*(f"-J{option}" for option in _LIGHT_JVM), "-d", str(classes), "-sourcepath", sourcepath]
        self._run(first, javac, *options, *files.values())
        heap = f"-Xmx{self.room.terms.limits.memory * 4 // 5 // 2**20}m"
        java = [self._beside(javac, "java"), f"-Djava.io.tmpdir={self.room.home}", *_LIGHT_JVM, heap]
        mains = []
        for path in sorted(classes.rglob("*.class")):
            # A class file spells out its methods' names and its source's, each after its length.
            data, dotted = path.read_bytes(), ".".join(path.relative_to(classes).with_suffix("").parts)
            for source, file in files.items():
                if b"\0\4main" in data and len(spelt := file.name.encode()).to_bytes(2) + spelt in data:
                    mains.append(self._solver(source, *java, "-cp", str(classes), dotted))
        return mains


def _java_path(source: Source) -> Path:
    """Returns the path that Java asks for: its public class's name, which a download has often changed."""
    code = re.sub(r"(?s)//[^\n]*|/\*.*?\*/", "", source.text)
    public = re.search(r"\bpublic\s+(?:final\s+|abstract\s+)*(?:class|record|enum|interface)\s+(\w+)", code)
    outer = public and code.count("{", 0, public.start()) == code.count("}", 0, public.start())
    package = re.search(r"(?m)^\s*package\s+(\w+(?:\.\w+)*)", code)
    name = public[1] if public and outer else without_txt(source.name).stem
    return Path(*package[1].split(".") if package else (), f"{name}.java")


BUILDERS: Sequence[tuple[set[Language], type[Builder]]] = (
    ({Language.PYTHON}, PythonBuilder),
    ({Language.C, Language.CPP}, NativeBuilder),
    ({Language.JAVA}, JavaBuilder),
)
