"""Reading files up to a limit, and writing them whole or not at all."""

import errno
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from explorer.errors import InputError, cause, read_cause

MB = 1_000_000
NOT_A_FILE = "it is a folder or a device, not a file"
# No dot in front: Wine takes such a file for hidden, and it would stay so after the renaming.
DRAFTS = "knight-*.tmp"


def asset(name: str) -> Path:
    """Return a file under assets/, which a wheel has inside the package and a clone has beside it."""
    package = Path(__file__).resolve().parents[1]
    return (package if (package / "assets").is_dir() else package.parent) / "assets" / name


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)  # a pipe or a device has no size
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {read_cause(error)}") from None
    if too_large or len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit / MB:g} MB")
    return data


def check_ours(path: Path, is_ours: Callable[[bytes], object], advice: str) -> None:
    """Refuse to replace a file that the user did not name, unless this program wrote it."""
    if not os.path.lexists(path):
        return
    with suppress(InputError):
        if path.is_file() and is_ours(read_bytes(path, 50 * MB)):
            return
    raise InputError(
        f"{path} already exists, and was made or changed outside Knight Explorer: move it, or {advice}"
    )


def write_bytes(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one as it was."""
    write_together({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Replace all of the files or none. Every draft is on the disk before the first file is touched."""
    with ExitStack() as drafts, ExitStack() as undo:
        ready = []
        for path, data in files.items():
            with _writing(path):
                target = _target(path)
                ready.append((path, target, _draft(target, data, drafts)))
        for number, (path, target, draft) in enumerate(ready, 1):
            with _writing(path):
                more_to_come = number < len(ready)
                with _naming_a_holder():
                    old = target.read_bytes() if more_to_come and target.exists() else None
                    earlier = None if old is None else _draft(target, old, drafts)
                    draft.replace(target)
            if more_to_come:
                undo.callback(_put_back, target, earlier, drafts)
        undo.pop_all()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {cause(error)}") from None


@contextmanager
def _naming_a_holder() -> Iterator[None]:
    """The folder has just taken a draft, so when Windows denies access it is because the file is open."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EBUSY or (sys.platform == "win32" and isinstance(error, PermissionError)):
            raise OSError("another program has it open; close it there and try again") from None
        raise


def _target(path: Path) -> Path:
    target = Path(os.path.realpath(path))  # through a link, not over it
    if target.exists() and not target.is_file():
        raise OSError(NOT_A_FILE)
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    return target


def _draft(target: Path, data: bytes, drafts: ExitStack) -> Path:
    """Return a new file beside the target. It is deleted when `drafts` closes, unless it was renamed."""
    draft = target.with_name(DRAFTS.replace("*", os.urandom(6).hex()))
    drafts.callback(_discard, draft)
    with draft.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # the target may be new, and a USB stick has no permissions to copy
        draft.chmod(target.stat().st_mode)
    return draft


def _discard(path: Path) -> None:
    with suppress(OSError, ValueError):
        path.unlink()


def _put_back(target: Path, earlier: Path | None, drafts: ExitStack) -> None:
    if earlier is None:
        _discard(target)
        return
    try:
        earlier.replace(target)
    except OSError as error:
        drafts.pop_all()  # the copy is now the only one
        why = cause(error)
        raise InputError(f"cannot put back the old {target}: {why}; it is kept as {earlier}") from None
