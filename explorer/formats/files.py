"""Reading files up to a limit, and writing them whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from explorer.solver.errors import InputError

MB = 1_000_000


def asset(name: str) -> Path:
    """A file under assets/, which a wheel has inside the package and a clone has beside it."""
    package = Path(__file__).resolve().parents[1]
    return (package if (package / "assets").is_dir() else package.parent) / "assets" / name


def cause(error: OSError | ValueError) -> str:
    """Why the system refused, in its own words."""
    return str(getattr(error, "strerror", None) or error).lower()


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)  # a pipe or a device has no size
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {cause(error)}") from None
    if too_large or len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit / MB:g} MB")
    return data


def write_bytes(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one as it was."""
    draft = None
    try:
        target = Path(os.path.realpath(path))  # through a link, not over it
        if target.exists() and not target.is_file():
            raise OSError("it is a folder or a device, not a file")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("the file is read-only")
        draft = target.parent / f".knight-{os.urandom(6).hex()}.tmp"
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {cause(error)}") from None
    finally:
        if draft:
            with suppress(OSError, ValueError):
                draft.unlink(missing_ok=True)
