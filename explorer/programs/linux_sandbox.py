"""Landlock keeps a program to its files, and seccomp off the network.

Both bind the thread that asks for them and all that it starts. So a thread of its own starts each program,
which costs far less than a launcher would.
"""

import ctypes
import errno
import os
import socket
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from subprocess import Popen
from threading import Lock
from typing import Any

import py_landlock as landlock
import pyseccomp as seccomp
from py_landlock import AccessFs
from py_landlock.abi import get_supported_fs, get_supported_scope

assert sys.platform == "linux"

_READ = AccessFs.READ_FILE | AccessFs.EXECUTE
# No links and no pipes, which could mislead us when we read the folder afterwards.
_OWN = (_READ | AccessFs.READ_DIR | AccessFs.WRITE_FILE | AccessFs.TRUNCATE | AccessFs.REFER) | (
    AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
)
_REFUSED = (
    *("socket", "io_uring_setup", "truncate", "truncate64"),
    *("kill", "tkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_open", "pidfd_send_signal"),
    *("ptrace", "process_vm_readv", "process_vm_writev", "unshare", "setns"),
    *("keyctl", "add_key", "request_key"),
    *("shmget", "shmat", "shmctl", "semget", "semctl", "msgget", "msgctl"),
)
# Landlock lets these change any file. They do nothing instead of failing, as linkers and copying call them.
_IGNORED = (
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
)
_FCHMODAT2, _SETXATTRAT, _REMOVEXATTRAT, _FILE_SETATTR = 452, 463, 466, 469  # newer than many a libseccomp
_CAPABILITIES_V3 = 0x20080522
_loading = Lock()


@cache
def _filter() -> seccomp.SyscallFilter:
    rules, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
    for name in _REFUSED:
        rules.add_rule(refuse, name)
    for call in (*_IGNORED, _FCHMODAT2, _SETXATTRAT, _REMOVEXATTRAT, _FILE_SETATTR):
        rules.add_rule(seccomp.ERRNO(0), call)
    # One of a pair for datagrams can send to any other socket.
    rules.add_rule(refuse, "socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, 0xE, socket.SOCK_DGRAM))
    rules.add_rule(refuse, "tgkill", seccomp.Arg(0, seccomp.MASKED_EQ, 0xFFFFFFFF, os.getpid()))
    rules.add_rule(refuse, "prlimit64", seccomp.Arg(0, seccomp.NE, 0))
    return rules


def _give_up_roots_rights() -> None:
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None, use_errno=True).capset(header, none):
        raise OSError(ctypes.get_errno(), "root privileges could not be dropped")


@contextmanager
def confined(
    own: Path, listable: Iterable[Path], readable: Iterable[Path]
) -> Iterator[Callable[..., Popen[bytes]]]:
    """Yields a function that starts a program which may write only in its own folder."""
    rules = [
        (own, _OWN),
        (Path(os.devnull), AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE),
        (Path("/proc"), AccessFs.READ_DIR),  # where Python looks for the files that it must close
        *((path, AccessFs.READ_DIR) for path in listable),
        *((path, _READ) for path in readable),
    ]

    def start_here(command: Sequence[str], **options: Any) -> Popen[bytes]:
        with _loading:
            _filter().load()  # it also forbids new privileges, which Landlock requires
        landlock.restrict_self(ruleset, None)
        if options.get("user") is None:  # becoming another user needs them, and ends them
            _give_up_roots_rights()
        return Popen(command, **options)

    def start(command: Sequence[str], **options: Any) -> Popen[bytes]:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(start_here, command, **options).result()

    version = landlock.get_abi_version()
    known = get_supported_fs(version)
    ruleset = landlock.create_ruleset(landlock.RulesetAttr(known, 0, get_supported_scope(version)))
    try:
        for path, access in rules:
            handle = os.open(path, os.O_PATH)
            try:
                landlock.add_rule(ruleset, landlock.PathBeneathAttr(access & known, handle))
            finally:
                os.close(handle)
        yield start
    finally:
        os.close(ruleset)
