"""What a confined program may read, and how it is started."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from subprocess import Popen
from typing import NamedTuple

Start = Callable[..., Popen[bytes]]  # takes the arguments of Popen

# Not the whole of /etc, /opt or /Library, which hold passwords and people's own work.
_SYSTEM = (
    *("usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store", "gnu/store"),
    *("etc/ld.so.*", "etc/ld-musl*", "etc/localtime", "etc/java*", "etc/python*", "etc/crypto-policies"),
    *("dev/zero", "dev/random", "dev/urandom", "proc/cpuinfo", "proc/meminfo", "sys/devices/system/cpu"),
    *("System/Library", "Library/Developer", "Library/Java", "Library/Frameworks", "Applications/Xcode*"),
    *("opt/homebrew/Cellar", "opt/homebrew/lib", "private/var/select"),
)
# Not the whole prefix: a teacher's own work may lie beside these.
_OF_A_LANGUAGE = ("bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "*-linux-*", "Python")


class Reach(NamedTuple):
    own: Path  # the one folder that it may write in
    readable: tuple[Path, ...]
    hidden: tuple[Path, ...] = ()  # even where they lie inside what is readable


def system_files(prefixes: Iterable[Path]) -> tuple[Path, ...]:
    """The system's, and those of the languages that are installed under these prefixes."""
    places = [(Path("/"), name) for name in _SYSTEM]
    places += [(prefix, name) for prefix in prefixes for name in _OF_A_LANGUAGE]
    found = (path.resolve() for folder, name in places for path in folder.glob(name) if path.exists())
    return tuple(dict.fromkeys(found))


def without(path: Path, hidden: tuple[Path, ...]) -> Iterator[Path]:
    """The largest parts of a folder that hold nothing hidden."""
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
    elif path not in hidden:
        for part in path.iterdir():
            if not part.is_symlink():
                yield from without(part, hidden)
