"""The temporary folder in which a program is built and run: confined, and the same for each run."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryDirectory, gettempdir
from threading import Event
from typing import NamedTuple

from explorer.errors import InputError, cause
from explorer.formats.files import asset
from explorer.programs.process_tree import Place, users_variables
from explorer.programs.run import Limits, Run, run_program
from explorer.programs.sandbox import Allowed, Start, confined, system_files, why_unconfined

# All that a program sees of the user's environment. Windows cannot start one without the last four.
_PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT")
_SETTINGS = {
    "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",  # or the order of a set could change a mark
    "OPENBLAS_NUM_THREADS": "1",  # NumPy's idle threads would use up the CPU time
}
_system_files = cache(system_files)


class Terms(NamedTuple):
    """The terms on which programs are run."""

    limits: Limits = Limits()
    wants_sandbox: bool = True
    user: str = ""  # whose account runs them, if it is not ours
    hidden: tuple[Path, ...] = ()  # such as the answers

    @property
    def is_confined(self) -> bool:
        return self.wants_sandbox and not why_unconfined()


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with ExitStack() as cleanup:
        try:
            folder = cleanup.enter_context(TemporaryDirectory(prefix="knight-", ignore_cleanup_errors=True))
        except OSError as error:
            raise InputError(f"cannot make a temporary folder: {cause(error)}") from None
        yield Path(folder).resolve()


class Room:
    """The program's files are in `files`, what is made of them is in `build`, and `home` is empty."""

    def __init__(self, own: Path, start: Start, terms: Terms) -> None:
        self.own, self.terms, self._start = own, terms, start
        self.files, self.build, self.home = own / "files", own / "build", own / "home"
        self._contents: dict[Path, bytes] = {}
        self._as_laid: object = None
        self._passed_on = {name: value for name, value in users_variables().items() if name in _PASSED_ON}

    def add(self, contents: Mapping[Path, bytes]) -> None:
        self._contents |= contents
        self._as_laid = None

    def folders(self) -> list[Path]:
        """Returns the folders that hold the program's files."""
        above = {folder for path in self._contents for folder in path.parents}
        return sorted(folder for folder in above if folder.is_relative_to(self.files))

    def keep(self, folder: Path) -> None:
        """Makes what a compiler has left in this folder part of the room."""
        made = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
        self.add({path: path.read_bytes() for path in made})

    def run(
        self,
        command: Sequence[str],
        text: str,
        limits: Limits,
        stop: Event | None,
        first_errors: int = 0,
        folder: Path | None = None,
    ) -> Run:
        folder = folder or self.files
        run = self._run(command, text, limits, stop, first_errors, folder)
        errors = run.errors.replace(f"{folder}{os.sep}", "").replace(f"{self.files}{os.sep}", "")
        return run._replace(errors=errors)  # as the folder's name would mean nothing to the user

    def _run(
        self,
        command: Sequence[str],
        text: str,
        limits: Limits,
        stop: Event | None,
        first_errors: int,
        folder: Path,
    ) -> Run:
        if self._state() != self._as_laid:
            self._lay_out()
        place = Place(folder, self._environment(folder), self._start, self.own)
        return run_program(command, text, limits, place, stop, first_errors)

    def _environment(self, folder: Path) -> dict[str, str]:
        above = map(str, folder.parents[: len(folder.parts) - len(self.files.parts)])
        homes = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(self.home))
        return self._passed_on | homes | _SETTINGS | {"PYTHONPATH": os.pathsep.join(above)}

    def _state(self) -> dict[str, tuple[int, int]]:
        """Returns the size and time of all that is in the room, by which a run's leavings are noticed."""
        paths = [
            f"{here}{os.sep}{name}" for here, folders, files in os.walk(self.own) for name in folders + files
        ]
        with suppress(OSError):
            return {path: ((status := os.lstat(path)).st_size, status.st_mtime_ns) for path in paths}
        return {}

    def _lay_out(self) -> None:
        try:
            with temporary_folder() as rubbish:  # which can delete a folder whatever its permissions are
                for path in list(self.own.iterdir()):
                    path.rename(rubbish / path.name)
            for folder in (self.files, self.build, self.home):
                folder.mkdir()
            for path, data in self._contents.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
                if path.suffix == ".exe":
                    path.chmod(0o700)
            if self.terms.user:
                for path in (self.own, *self.own.rglob("*")):
                    shutil.chown(path, self.terms.user)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot copy the program to a temporary folder: {cause(error)}") from None
        self._as_laid = self._state()


@contextmanager
def new_room(terms: Terms, languages: tuple[Path, ...]) -> Iterator[Room]:
    """Yields a room for a program that may read the languages installed under these prefixes."""
    with ExitStack() as cleanup:
        own = cleanup.enter_context(temporary_folder())
        start: Start = Popen
        if terms.is_confined:
            # Our own package has a formula for the answers, and the ready assignments' solutions.
            hidden = (Path(__file__).parents[1], asset(""), Path(gettempdir()), *terms.hidden)
            allowed = Allowed(own, _system_files(languages), tuple(path.resolve() for path in hidden))
            start = cleanup.enter_context(confined(allowed))
        yield Room(own, _as_user(start, terms.user), terms)


def _as_user(start: Start, user: str) -> Start:
    if not user or sys.platform == "win32":
        return start
    import pwd

    account = pwd.getpwnam(user)
    return partial(start, user=account.pw_uid, group=account.pw_gid, extra_groups=[])
