import errno
import os
from pathlib import Path

import pytest

from explorer.formats.files import read_bytes, write_bytes
from explorer.solver.errors import InputError

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "scene.json").write_bytes(b"old")
    return tmp_path / "scene.json"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def test_writing_replaces_the_file_and_leaves_no_draft(old):
    write_bytes(old, b"new")
    assert contents(old.parent) == {"scene.json": b"new"}


@pytest.mark.parametrize(
    ("owner", "name", "code"),
    [(Path, "open", errno.EROFS), (os, "fsync", errno.ENOSPC), (Path, "replace", errno.EACCES)],
    ids=["read-only folder", "full disk", "held open elsewhere"],
)
def test_a_failed_write_says_why_and_loses_nothing(old, monkeypatch, owner, name, code):
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, raising(OSError(code, os.strerror(code))))
        with pytest.raises(InputError, match=f"cannot write .*scene.json: {os.strerror(code).lower()}"):
            write_bytes(old, b"new")
    assert contents(old.parent) == {"scene.json": b"old"}


def test_an_interrupted_write_loses_nothing(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", raising(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        write_bytes(old, b"new")
    assert contents(old.parent) == {"scene.json": b"old"}


def test_a_read_only_file_is_kept(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    with pytest.raises(InputError, match="read-only"):
        write_bytes(old, b"new")
    assert contents(old.parent) == {"scene.json": b"old"}


@pytest.mark.parametrize("name", ["", "missing/a.json", "scene.json/a.json", "a\0.json", "a" * 300])
def test_a_path_that_cannot_be_a_file(old, name):
    with pytest.raises(InputError, match="cannot write"):
        write_bytes(old.parent / name, b"new")
    with pytest.raises(InputError, match="cannot read"):
        read_bytes(old.parent / name, 10)
    assert contents(old.parent) == {"scene.json": b"old"}


@posix
def test_links_and_permissions_survive(old):
    old.chmod(0o600)
    link = old.with_name("link.json")
    link.symlink_to(old)
    write_bytes(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o600)


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a file"):
        write_bytes(tmp_path / "pipe", b"new")
    assert (tmp_path / "pipe").is_fifo()
