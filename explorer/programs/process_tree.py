"""Starting a program so that it ends together with every process that it starts."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Lock
from typing import IO, NamedTuple

from explorer.formats.folders import is_file
from explorer.formats.quoting import Shell, command_line

PROGRAMS, SCRIPTS = (".com", ".exe"), (".bat", ".cmd")  # on Windows


class Place(NamedTuple):
    """Where a program runs. What is not given is as the user has it."""

    folder: Path | None = None
    environment: Mapping[str, str] | None = None
    start: Callable[..., Popen[bytes]] = Popen
    scratch: Path | None = None  # for its input, which it may open again as /dev/stdin

    def launch(self, command: Sequence[str], stdin: IO[bytes], **options: object) -> Popen[bytes]:
        variables = self.environment or users_variables()
        return self.start(
            command,
            bufsize=0,
            stdin=stdin,
            stdout=PIPE,
            stderr=PIPE,
            cwd=self.folder,
            env=variables,
            **options,
        )


def users_variables() -> dict[str, str]:
    """Returns the user's environment, without the libraries that the double-click build puts first."""
    variables = dict(os.environ)
    if hasattr(sys, "frozen") and sys.platform != "win32":
        variables["LD_LIBRARY_PATH"] = variables.pop("LD_LIBRARY_PATH_ORIG", "")
    return variables


if sys.platform == "win32":
    from ctypes import wintypes
    from subprocess import CREATE_NO_WINDOW

    _CREATE_SUSPENDED = 0x4
    _PROCESS_ALL_ACCESS = 0x1FFFFF
    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _DIE_ON_UNHANDLED_EXCEPTION = 0x400  # or a crash waits behind a dialog, and looks like a hang

    class _BasicLimits(ctypes.Structure):
        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
        )

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (("basic", _BasicLimits), ("io", ctypes.c_uint64 * 6), ("memory", ctypes.c_size_t * 4))

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    def _checked(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    @contextmanager
    def process_tree(command: Sequence[str], stdin: IO[bytes], place: Place) -> Iterator[Popen[bytes]]:
        """Runs the command in a job object: closing the job ends all that is in it."""
        with ExitStack() as cleanup:
            job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
            cleanup.callback(_kernel.CloseHandle, job)
            limits = _Limits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION))
            setting = _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            _checked(_kernel.SetInformationJobObject(job, *setting))
            # Suspended, so that it cannot start a child before it has joined the job.
            flags = _CREATE_SUSPENDED
            if not _kernel.GetConsoleCP():  # with no console to inherit, each run would flash a new one
                flags |= CREATE_NO_WINDOW
            process = place.launch(windows_command(command), stdin, creationflags=flags)
            cleanup.callback(process.wait)
            cleanup.callback(process.kill)
            handle = wintypes.HANDLE(_checked(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, False, process.pid)))
            cleanup.callback(_kernel.CloseHandle, handle)
            _checked(_kernel.AssignProcessToJobObject(job, handle))
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)
            yield process

else:
    _PR_SET_CHILD_SUBREAPER = 36
    _runs: list[set[int]] = []  # for each that is under way, in any thread: our children when it began
    _programs: set[int] = set()  # of those runs. The sandbox's thread leaves its child to the main one
    _runs_lock = Lock()

    @contextmanager
    def process_tree(command: Sequence[str], stdin: IO[bytes], place: Place) -> Iterator[Popen[bytes]]:
        """Runs the command in a process group of its own, which one signal ends."""
        with ExitStack() as cleanup:
            if sys.platform == "linux":
                cleanup.enter_context(_ending_orphans())
            with _runs_lock:
                process = place.launch(command, stdin, start_new_session=True)
                _programs.add(process.pid)
            try:
                yield process
            finally:
                with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
                with _runs_lock:
                    _programs.discard(process.pid)

    @contextmanager
    def _ending_orphans() -> Iterator[None]:
        """Adopts and ends the descendants that left the group, as `timeout` and `setsid` do."""
        prctl = ctypes.CDLL(None).prctl
        with _runs_lock:
            ours = _runs[0] if _runs else _children()
            _runs.append(ours)
            prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))
        try:
            yield
        finally:
            with _runs_lock:
                with suppress(PermissionError):  # one that runs as another user is out of reach
                    while orphans := _children() - ours - _programs:
                        for orphan in orphans:
                            os.kill(orphan, signal.SIGKILL)
                            os.waitpid(orphan, 0)
                _runs.pop()
                prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(bool(_runs)))

    def _children() -> set[int]:
        """Returns the main thread's children, which orphans become."""
        try:
            return set(map(int, Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()))
        except OSError:
            return set()


def windows_command(command: Sequence[str]) -> str | list[str]:
    """Returns the command with its program's whole path, and with cmd before a batch file.

    Left alone, Windows looks beside the running python.exe before it looks at PATH, and only for an .exe.
    """
    words = [_found(command[0]), *command[1:]]
    if not words[0].lower().endswith(SCRIPTS) or not is_file(words[0]):
        return words
    return f'"{os.environ.get("COMSPEC", "cmd.exe")}" /d /s /c "{command_line(words, Shell.CMD)}"'


def _found(name: str) -> str:
    """Returns a program's path. shutil.which finds no .\\run.cmd for .\\run, and may find a .py."""
    suffixes = ("",) if name.lower().endswith(PROGRAMS + SCRIPTS) else PROGRAMS + SCRIPTS
    on_path = os.get_exec_path() if Path(name).name == name else []
    for folder in ("", *on_path):
        for suffix in suffixes:
            path = Path(folder.strip('"'), name + suffix)
            if is_file(path):
                return str(path.absolute())
    return name
