"""sandbox-exec, with a profile that refuses all that it does not name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from subprocess import Popen
from typing import Any

from explorer.programs.sandbox.reach import Reach, Start, without

_PROFILE = """(version 1)
(deny default)
(import "system.sb")
(deny network*)
(allow process-fork process-exec sysctl-read file-read-metadata)
(allow signal (target same-sandbox))
(allow file-read* file-write* file-map-executable (subpath (param "OWN")))
"""


def launcher(reach: Reach) -> list[str]:
    """Paths are parameters, so that none can be taken for a rule."""
    paths = [part for path in reach.readable for part in without(path, reach.hidden)]
    words, rules = ["/usr/bin/sandbox-exec", "-D", f"OWN={reach.own}"], [_PROFILE]
    for number, path in enumerate(paths):
        words += ["-D", f"READ{number}={path}"]
        rules.append(f'(allow file-read* file-map-executable (subpath (param "READ{number}")))\n')
    rules.append("(allow file-read-data (vnode-type DIRECTORY))\n")  # Python lists a folder to import from it
    return [*words, "-p", "".join(rules)]


@contextmanager
def confined(reach: Reach) -> Iterator[Start]:
    words = launcher(reach)

    def start(command: Sequence[str], **options: Any) -> Popen[bytes]:
        return Popen([*words, *command], **options)

    yield start
