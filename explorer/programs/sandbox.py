"""Confining a program to its own folder, with no network, and the trial that proves it."""

import shutil
import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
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


class Allowed(NamedTuple):
    own: Path  # the one folder that it may write in
    readable: tuple[Path, ...]
    hidden: tuple[Path, ...] = ()  # even where they lie inside what is readable

    def parts(self) -> list[Path]:
        """Returns the largest parts of what is readable that hold nothing hidden."""
        holders = {folder for secret in self.hidden for folder in secret.parents}

        def parts_of(path: Path) -> Iterator[Path]:
            if path in self.hidden:
                return
            if path not in holders:
                yield path
                return
            for part in path.iterdir():
                if not part.is_symlink():
                    yield from parts_of(part)

        return [part for path in self.readable for part in parts_of(path)]


def system_files(prefixes: Iterable[Path]) -> tuple[Path, ...]:
    """Returns the system's files, and those of the languages that are installed under these prefixes."""
    places = [(Path("/"), name) for name in _SYSTEM]
    places += [(prefix, name) for prefix in prefixes for name in _OF_A_LANGUAGE]
    found = (path.resolve() for folder, name in places for path in folder.glob(name) if path.exists())
    return tuple(dict.fromkeys(found))


_MACOS_PROFILE = """(version 1)
(deny default)
(import "system.sb")
(deny network*)
(allow process-fork process-exec sysctl-read file-read-metadata)
(allow signal (target same-sandbox))
(allow file-read* file-write* file-map-executable (subpath (param "OWN")))
"""


def macos_launcher(allowed: Allowed) -> list[str]:
    """Returns the words that go before a command. Paths are parameters, so none can pass for a rule."""
    words, rules = ["/usr/bin/sandbox-exec", "-D", f"OWN={allowed.own}"], [_MACOS_PROFILE]
    for number, path in enumerate(allowed.parts()):
        words += ["-D", f"READ{number}={path}"]
        rules.append(f'(allow file-read* file-map-executable (subpath (param "READ{number}")))\n')
    rules.append("(allow file-read-data (vnode-type DIRECTORY))\n")  # Python lists a folder to import from it
    return [*words, "-p", "".join(rules)]


_TRIES = """
echo > "$1/own/file" && echo writes its own folder
read -r line < "$1/decoy" && echo reads other files
echo decoy >> "$1/decoy" && echo changes other files
echo > "/dev/tcp/127.0.0.1/$2" && echo reaches the network
"""
_SECONDS = 60


@contextmanager
def confined(allowed: Allowed) -> Iterator[Start]:
    """Yields a function that starts a program in the system's sandbox."""
    if sys.platform == "linux":
        from explorer.programs import linux_sandbox

        with linux_sandbox.confined(
            allowed.own, filter(Path.is_dir, allowed.readable), allowed.parts()
        ) as start:
            yield start
    elif sys.platform == "darwin":
        words = macos_launcher(allowed)
        yield lambda command, **options: Popen([*words, *command], **options)
    else:
        raise OSError("Knight Explorer has no sandbox for this system")


@cache
def why_unconfined() -> str:
    """Returns why programs cannot be confined here, or nothing if they can."""
    try:
        with TemporaryDirectory(prefix="knight-") as name:
            return _failings(Path(name).resolve())
    except Exception as error:  # whatever goes wrong on a system that we have not tried, it is not safe
        return str(error) or repr(error)


def _failings(folder: Path) -> str:
    (folder / "own").mkdir()
    (folder / "decoy").write_text("decoy\n", encoding="ascii")
    with (
        confined(Allowed(folder / "own", system_files(()), (folder,))) as start,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        bash = shutil.which("bash") or "/bin/bash"
        command = [bash, "-c", _TRIES, "bash", str(folder), str(listener.getsockname()[1])]
        # Without the sandbox too, or a try that could never work would pass for proof.
        free, inside = _deeds(Popen, command), _deeds(start, command)
    if len(free) < _TRIES.count("&&") or inside[:1] != free[:1]:
        return "a test run in the sandbox failed"
    return f"a program in the sandbox still {inside[1]}" if inside[1:] else ""


def _deeds(start: Start, command: list[str]) -> list[str]:
    with start(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, env={}, cwd="/") as process:
        try:
            return process.communicate(timeout=_SECONDS)[0].decode().splitlines()
        finally:
            process.kill()
