"""Making a program ready to run: a clean copy in a temporary folder, compiled if need be."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from explorer.errors import InputError, cause
from explorer.programs.python import probe_command, python_for
from explorer.programs.running.process_tree import Place
from explorer.programs.running.run import run_program
from explorer.programs.solver import DEFAULT_TIMEOUT, Solver
from explorer.programs.source import Invocation, Language, Program, Source, Task, read_source, without_txt

COMPILE_SECONDS = 90
COMPILERS = {
    Language.C: ("gcc", "clang", "cc"),
    Language.CPP: ("g++", "clang++", "c++"),
    Language.JAVA: ("javac",),
}
_JAVA_MAIN = b"([Ljava/lang/String;)V"


class CompileError(Exception):
    """The compiler has refused the program. The message is its own."""

    @property
    def line(self) -> int | None:
        found = re.search(r"(?m)^[^\s:]+:(\d+):(?:\d+:)? (?:fatal )?error", str(self))
        return int(found[1]) if found else None


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with ExitStack() as cleanup:
        try:
            folder = cleanup.enter_context(TemporaryDirectory(prefix="knight-", ignore_cleanup_errors=True))
        except OSError as error:
            raise InputError(f"cannot make a temporary folder: {cause(error)}") from None
        yield Path(folder).resolve()


@contextmanager
def built(program: Program, timeout: float = DEFAULT_TIMEOUT, stop: Event | None = None) -> Iterator[Solver]:
    """A command runs as it is given, in the current folder."""
    if isinstance(program, Invocation):
        script = program.script
        yield Solver(program.words, timeout, stop=stop, source=script, script=script.path if script else None)
        return
    with temporary_folder() as folder:
        solver = Solver((), timeout, program.task, Place(folder), stop, program)
        if program.language is Language.PYTHON:
            yield _python(solver, program, folder)
        elif program.language is Language.JAVA:
            yield replace(solver, command=_java(program, folder, stop))
        else:
            yield replace(solver, command=_native(program, folder, stop))


def _write(path: Path, text: str) -> Path:
    try:
        path.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"cannot copy the program to a temporary folder: {cause(error)}") from None
    return path


def _plain_name(source: Source) -> str:
    """One that no compiler takes for an option, and whose suffix tells it the language."""
    name = without_txt(source.name)
    return re.sub(r"^[-@]", "_", name.stem) + name.suffix.lower()


def _python(solver: Solver, source: Source, folder: Path) -> Solver:
    text = re.sub(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", source.text)
    name = _plain_name(source)
    # A student's queue.py or heapq.py must not stand in for the library's.
    script = _write(folder / (f"my_{name}" if Path(name).stem in sys.stdlib_module_names else name), text)
    python = python_for(source)
    command = (
        probe_command(python, script, source.task) if source.task is Task.FUNCTION else [*python, str(script)]
    )
    _copy_modules(source, folder)
    variables = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONIOENCODING": "utf-8", "PYTHON_COLORS": "0"}
    return replace(solver, command=command, script=script, place=Place(folder, variables))


def _copy_modules(source: Source, folder: Path) -> None:
    """The user's own modules and packages that it imports."""
    for name in re.findall(r"(?m)^[ \t]*(?:from|import)[ \t]+(\w+)", source.text):
        module, package = source.path.with_name(f"{name}.py"), source.path.with_name(name)
        if name in sys.stdlib_module_names or (folder / module.name).exists() or (folder / name).exists():
            continue
        if module.is_file():
            part = read_source(module)
            _write(folder / module.name, part.text)
            _copy_modules(part, folder)
        for file in package.rglob("*.py") if package.is_dir() else ():
            copy = folder / file.relative_to(package.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            _write(copy, read_source(file).text)


def _compiler(source: Source) -> str:
    names = COMPILERS[source.language]
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise InputError(
        f"{source.name} needs a {source.language.value} compiler, and PATH has none: install {names[0]}"
    )


def _compile(command: Sequence[str], folder: Path, stop: Event | None) -> None:
    run = run_program(command, "", COMPILE_SECONDS, Place(folder), stop, first_errors=100_000)
    if run.status != 0:
        said = (run.errors + run.output).strip()
        raise CompileError(said if run.status else "The compiler ran out of time or memory, and was stopped.")


def _native(source: Source, folder: Path, stop: Event | None) -> list[str]:
    sources = [source, *map(read_source, source.parts)]
    files = [_write(folder / _plain_name(it), it.text).name for it in sources]
    program = folder / "solver.exe"
    includes = [f"-iquote{it.path.parent}" for it in sources]
    options = ["-O2", "-w", "-DONLINE_JUDGE", *includes, "-o", str(program), "-lm"]
    _compile([_compiler(source), *files, *options], folder, stop)
    return [str(program)]


def _java(source: Source, folder: Path, stop: Event | None) -> list[str]:
    """A file must bear its public class's name, which a download has often changed."""
    files = []
    for part in (source, *map(read_source, source.parts)):
        code = re.sub(r"(?s)//[^\n]*|/\*.*?\*/", "", part.text)
        public = re.search(
            r"\bpublic\s+(?:final\s+|abstract\s+)*(?:class|record|enum|interface)\s+(\w+)", code
        )
        files.append(_write(folder / (f"{public[1]}.java" if public else _plain_name(part)), part.text))
    javac, classes = _compiler(source), folder / "classes"
    classes.mkdir()
    options = [
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-proc:none",
        "-d",
        "classes",
        "-sourcepath",
        source.path.parent,
    ]
    _compile(
        [javac, "-J-XX:TieredStopAtLevel=1", *map(str, options), *(it.name for it in files)], folder, stop
    )
    mains = [it for it in sorted(classes.rglob("*.class")) if b"\0\4main" in it.read_bytes()]
    if not mains:
        raise CompileError(f"{source.name} has no method main.")
    main = max(mains, key=lambda it: (it.stem == files[0].stem, _JAVA_MAIN in it.read_bytes()))
    java = (
        shutil.which("java", path=os.pathsep.join([str(Path(javac).parent), *os.get_exec_path()])) or "java"
    )
    name = ".".join(main.relative_to(classes).with_suffix("").parts)
    return [java, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx768m", "-cp", str(classes), name]
