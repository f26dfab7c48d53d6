"""Runs a student's program in a live page's second worker, as much like a process of its own as can be.

It is the only file of ours in that worker, so it imports none of the others.
"""

import atexit
import json
import os
import shutil
import signal
import sys
import threading
import traceback
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module, invalidate_caches
from pathlib import Path
from time import monotonic
from types import FrameType, ModuleType
from typing import Any, NoReturn

ALARM = 14  # SIGALRM, which the worker sends several times a second
LAST_ERRORS = 1_000_000  # bytes
_STREAMS = Path("/streams")
# Any other module is imported afresh for each run, which is slow.
_USUAL = (
    "ast bisect collections copy dataclasses dis functools heapq itertools math queue random string typing"
)


class Ended(BaseException):
    """Unwinds a program whose run is over."""


class Run:
    def __init__(self, request: dict[str, Any], report: Callable[[str], None]) -> None:
        self.request, self._report, self.is_over = request, report, False
        self._paths = [_STREAMS / name for name in ("input", "output", "errors")]
        for folder in (request["room"], _STREAMS):
            shutil.rmtree(folder, ignore_errors=True)
        home = Path(request["room"], "home")
        self._notes = home / "notes"
        home.mkdir(parents=True, exist_ok=True)
        contents = {Path(name): b64decode(data) for name, data in request["files"].items()}
        contents |= dict.fromkeys(self._paths, b"") | {
            self._paths[0]: request["text"].encode(errors="replace")
        }
        for path, data in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        self._files = [os.open(path, os.O_RDWR) for path in self._paths]
        self._began = monotonic()

    def _read(self, number: int, most: int, from_the_end: bool = False) -> str:
        size = os.fstat(self._files[number]).st_size
        os.lseek(self._files[number], max(0, size - most) if from_the_end else 0, os.SEEK_SET)
        data = os.read(self._files[number], min(size, most))
        return data.decode(errors="replace").replace("\r\n", "\n").replace("\r", "\n")

    @property
    def _overflows(self) -> bool:
        return bool(os.fstat(self._files[1]).st_size > self.request["output"])

    def end(self, status: int | None, out_of_memory: bool = False) -> None:
        """Report at once, as the program may catch whatever is raised to end it."""
        if self.is_over:
            return
        self.is_over, first = True, self.request["firstErrors"]
        told = {
            "status": None if self._overflows else status,
            "output": self._read(1, self.request["output"]),
            "errors": self._read(2, first or LAST_ERRORS, from_the_end=not first),
            "overflowed": self._overflows,
            "outOfMemory": out_of_memory,
            "milliseconds": round(1000 * (monotonic() - self._began)),
            "hasRead": os.lseek(self._files[0], 0, os.SEEK_CUR) > 0,
            "notes": self._notes.read_text("ascii", "replace") if self._notes.is_file() else "",
        }
        self._report(_dumps(told))

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        is_ours = frame is not None and frame.f_code.co_filename == __file__
        is_late = monotonic() - self._began > self.request["seconds"]
        if not self._is_in_the_program or is_ours:
            return
        if self.is_over or is_late or self._overflows:
            self._leave(None)

    def _leave(self, status: int | None) -> NoReturn:
        self._is_in_the_program = False  # or an alarm could break into the report
        self.end(status)
        self._is_in_the_program = True
        raise Ended

    def go(self) -> None:
        for number, file in enumerate(self._files):
            os.dup2(file, number)
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        vars(sys).update(
            __stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr, excepthook=_print_crash
        )
        vars(os).update(_exit=self._leave)
        os.chdir(self.request["folder"])
        self._is_in_the_program, out_of_memory = True, False
        signal.signal(ALARM, self._on_alarm)
        try:
            status = _status_of(self.request["command"])
        except (Ended, MemoryError) as error:
            status, out_of_memory = None, isinstance(error, MemoryError)
        self._is_in_the_program = False
        signal.signal(ALARM, signal.SIG_IGN)
        if out_of_memory:
            sys.modules["__main__"] = ModuleType("__main__")  # which frees some for the report
        with suppress(Exception):
            atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            with suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        self.end(status, out_of_memory)
        for number, file in enumerate(self._files):
            os.dup2(file, number)  # the program may have closed it, and the next file would get its number
            os.close(file)


def _print_crash(kind: type[BaseException], error: BaseException, stack: Any) -> None:
    while stack and stack.tb_frame.f_code.co_filename == __file__:
        stack = stack.tb_next
    traceback.print_exception(kind, error, stack)


def _status_of(command: list[str]) -> int:
    """Run `python FILE` or `python -c TEXT ARGUMENTS`."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    if "-c" in command:
        name, (text, *arguments) = "<string>", command[command.index("-c") + 1 :]
        sys.argv, sys.path = ["-c", *arguments], ["", *sys.path]
    else:
        name = main.__file__ = command[1]
        sys.argv, sys.path, text = [name], [str(Path(name).parent), *sys.path], Path(name).read_text("utf-8")
    try:
        exec(compile(text, name, "exec", dont_inherit=True), vars(main))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) % 256
        print(stop.code, file=sys.stderr)
        return 1
    except (Ended, MemoryError):
        raise
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def _do_nothing(*arguments: object) -> int:
    return 0


class _Thread(threading.Thread):
    """It runs at once, as there are no threads here. Contest programs start one for a larger stack."""

    def start(self) -> None:
        try:
            with suppress(SystemExit):
                self.run()
        except Exception:
            print(f"Exception in thread {self.name}:", file=sys.stderr)
            traceback.print_exc()

    def join(self, timeout: float | None = None) -> None:
        """It has ended already."""


def run(request: str, report: Callable[[str], None]) -> None:
    """Make one run, and then put back what it may have changed."""
    modules, depth = dict(sys.modules), sys.getrecursionlimit()
    names = [
        (vars(module), dict(vars(module))) for module in modules.values() if isinstance(module, ModuleType)
    ]
    vars(threading).update(stack_size=_do_nothing, Thread=_Thread)
    os.chdir("/")
    fields = json.loads(request)
    Run(fields, report).go()
    for now, before in names:
        now.update(before)
        for name in now.keys() - before.keys():
            del now[name]
    for name in sys.modules.keys() - modules.keys():
        del sys.modules[name]
    sys.modules.update(modules)
    sys.setrecursionlimit(depth)
    sys.settrace(None)
    atexit._clear()
    invalidate_caches()


_dumps = json.dumps  # a program may replace it
for _name in _USUAL.split():
    import_module(_name)
