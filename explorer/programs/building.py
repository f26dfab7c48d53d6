"""Making ready to run each program that some files hold: a clean copy in a room, compiled if need be."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path, PurePosixPath
from threading import Event

from explorer.errors import InputError, NotMarked
from explorer.programs.compiling import BUILDERS, CompileError, compiler_for
from explorer.programs.output import printable
from explorer.programs.room import Room, Terms, new_room
from explorer.programs.run import Limits
from explorer.programs.solver import Solver, our_python
from explorer.programs.source import (
    Files,
    Folder,
    Invocation,
    Language,
    Program,
    Source,
    code_text,
    is_code,
    language_of,
    source_of,
    with_its_parts,
    without_txt,
)

_HELLO = {
    Language.PYTHON: ("hello.py", 'print("hello")'),
    Language.C: ("hello.c", '#include <stdio.h>\nint main(void) { puts("hello"); }'),
    Language.CPP: ("hello.cpp", '#include <iostream>\nint main() { std::cout << "hello"; }'),
    Language.JAVA: (
        "Hello.java",
        'class Hello { public static void main(String[] a) { System.out.print("hello"); } }',
    ),
}


@dataclass
class Build:
    solvers: list[Solver] = field(default_factory=list)  # each as a program that reads standard input
    refusals: list[CompileError] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)  # why some files could not be tried


@contextmanager
def building(program: Program | Folder, terms: Terms, stop: Event | None = None) -> Iterator[Build]:
    """Yields the programs, ready to run. A command runs as it is given, in the current folder."""
    blank = Solver((), terms.limits.seconds, terms.limits, stop)
    if isinstance(program, Invocation):
        script = program.script
        yield Build(
            [replace(blank, command=program.words, source=script, script=script.path if script else None)]
        )
        return
    build, sources = Build(), dict[PurePosixPath, Source]()
    if isinstance(program, Folder):
        files, build.troubles = program.files, list(program.unread)
    else:
        files, place = with_its_parts(program)
        sources[place] = program
    is_named = bool(sources)
    for path in sorted(files.keys() - sources.keys(), key=lambda path: (len(path.parts), path)):
        try:
            if language_of(path.name):
                sources[path] = source_of(Path(path), files[path], files)
        except InputError as error:
            if not is_named:
                build.troubles.append(str(error))
    with new_room(terms, _prefixes({source.language for source in sources.values()})) as room:
        places = copy_into(files, room)
        for languages, builder in BUILDERS:
            own = {source: places[path] for path, source in sources.items() if source.language in languages}
            if not own or (is_named and program not in own):
                continue
            try:
                for made in builder(replace(blank, room=room), own).programs(only_first=is_named):
                    if isinstance(made, CompileError):
                        build.refusals.append(made)
                    else:
                        build.solvers.append(made)
            except NotMarked as error:
                build.troubles.append(str(error))
        yield build


def _prefixes(languages: set[Language]) -> tuple[Path, ...]:
    compilers = filter(None, map(compiler_for, sorted(languages, key=str)))
    prefixes = [Path(compiler).resolve().parent.parent for compiler in compilers]
    if Language.PYTHON in languages:
        with suppress(NotMarked):
            prefixes += map(Path, our_python()[1:])
    return tuple(prefixes)


def copy_into(files: Files, room: Room) -> dict[PurePosixPath, Path]:
    """Returns where each file now is. Code is copied as UTF-8, under a name that its language knows."""
    places = {}
    is_alone = sum(language_of(path.name) is Language.PYTHON for path in files) == 1
    for path, data in files.items():
        name = Path(path.name)
        if is_code(path.name):
            name, text = without_txt(path.name), code_text(data)
            text = re.sub(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", text)
            data = text.encode(errors="replace")
            # A student's queue.py or heapq.py must not stand in for the library's, which it imports.
            is_in_the_way = is_alone and name.suffix.lower() == ".py" and name.stem in sys.stdlib_module_names
            if is_in_the_way or (name.name != path.name and path.with_name(name.name) in files):
                name = name.with_stem(f"my_{name.stem}")
        places[path] = room.files / path.with_name(name.name)
        room.add({places[path]: data})
    return places


@cache
def _hello_trouble(language: Language, compiler: str | None, terms: Terms) -> str:
    name, text = _HELLO[language]
    with building(Folder({PurePosixPath(name): text.encode()}), terms) as build:
        runs = [solver.run_on("") for solver in build.solvers]
    if runs and runs[0].output.strip() == "hello":
        return ""
    said = [*build.troubles, *map(str, build.refusals), *(run.errors for run in runs)][0]
    return printable(said.strip().partition("\n")[0], 120) or "it prints nothing"


def check_language(language: Language, terms: Terms) -> None:
    """Raises NotMarked if even hello world fails, so that no program is blamed for that."""
    if said := _hello_trouble(language, compiler_for(language), terms._replace(limits=Limits())):
        where = "in this computer's sandbox" if terms.is_confined else "on this computer"
        raise NotMarked(f"even a “hello world” in {language.value} cannot be built and run {where} ({said})")
