"""Python programs that start in a few milliseconds, for tests that run one dozens of times.

Each run is still a process of its own, with its pipes, its limits and its exit status. But it is forked from
an interpreter that has already started, and is in no sandbox. So tests of running and confining ask for
`real_starts`.
"""

import atexit
import json
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from explorer import programs
from explorer.programs.process_tree import process_tree

SERVER = """
import atexit, collections, gc, heapq, json, os, queue, socket, sys, threading
sys.path[0] = sys.argv[2]
import probe.notebook, probe.start
line = socket.socket(fileno=int(sys.argv[1]))
gc.freeze()
while True:
    request, streams, *_ = socket.recv_fds(line, 100_000, 3)
    if not request:
        sys.exit()
    if not (child := os.fork()):
        break
    for stream in streams:
        os.close(stream)
    line.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
os.setsid()
line.send(b"%d" % os.getpid())
line.close()
for number, stream in enumerate(streams):
    os.dup2(stream, number)
    os.close(stream)
words, folder, import_path = json.loads(request)
os.chdir(folder)
if "-c" in words:
    text, *arguments = words[words.index("-c") + 1 :]
    name, sys.argv, sys.path[:1] = "<string>", ["-c", *arguments], ["", *import_path]
else:
    name, sys.argv, sys.path[:1] = words[0], words, [os.path.dirname(words[0]), *import_path]
    text = open(name, "rb").read()
try:
    exec(compile(text, name, "exec"), {"__name__": "__main__", "__file__": name})
except Exception as error:
    error.__traceback__ = error.__traceback__.tb_next
    sys.excepthook(type(error), error, error.__traceback__)
    status = 1
else:
    status = 0
# As Python ends, but without freeing every object, which would copy each page that the server shares.
threading._shutdown()
atexit._run_exitfuncs()
sys.stdout.flush()
sys.__stdout__.flush()
os._exit(status)
"""
_idle = []


class Server:
    """An interpreter that forks one program at a time, and then stands for it as a Popen would."""

    def __init__(self):
        self.line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-c", SERVER, str(theirs.fileno()), Path(programs.__file__).parent],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
            )

    def start(self, words, stdin, place):
        readers, writers = zip(os.pipe(), os.pipe(), strict=True)
        import_path = (place.environment or {}).get("PYTHONPATH", "").split(os.pathsep)
        request = json.dumps([words, str(place.folder or Path.cwd()), list(filter(None, import_path))])
        socket.send_fds(self.line, [request.encode()], [stdin.fileno(), *writers])
        for writer in writers:
            os.close(writer)
        self.stdout, self.stderr = (os.fdopen(reader, "rb", 0) for reader in readers)
        self.pid, self.status = int(self.line.recv(100)), None

    def wait(self, timeout=None):
        if self.status is None:
            if not select.select([self.line], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired("python", timeout)
            self.status = int(self.line.recv(100))
        return self.status


@contextmanager
def forked(command, stdin, place):
    if command[0] != sys.executable:
        with process_tree(command, stdin, place) as process:
            yield process
        return
    try:
        server = _idle.pop()
    except IndexError:
        server = Server()
    server.start(list(command[1:]), stdin, place)
    try:
        yield server
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
        _idle.append(server)


@atexit.register
def _end_servers():
    for server in _idle:
        server.line.close()
        server.process.wait()


@pytest.fixture(autouse=True)
def warm_python(request, monkeypatch):
    """Used by every test in a folder whose conftest imports it, unless the test asks for `real_starts`."""
    if sys.platform == "linux" and "real_starts" not in request.fixturenames:
        monkeypatch.setattr("explorer.programs.run.process_tree", forked)
        monkeypatch.setattr("explorer.programs.following.follower.GARBLED", ())  # so that our own slips show


@pytest.fixture
def real_starts():
    """Programs are started as they are for a user, in the sandbox."""
