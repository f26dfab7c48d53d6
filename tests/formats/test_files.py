import errno
import os
from pathlib import Path

import pytest

from explorer.errors import InputError
from explorer.formats.files import read_bytes, write_bytes, write_together
from explorer.formats.folders import read_folder
from tests.support import windows_only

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
    [(Path, "open", errno.EROFS), (os, "fsync", errno.ENOSPC), (Path, "replace", errno.EIO)],
    ids=["read-only folder", "full disk", "failing disk"],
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


def refusing(monkeypatch, refuses, error):
    real = Path.replace

    def replace(draft, target):
        if refuses(draft, target):
            raise error
        return real(draft, target)

    monkeypatch.setattr(Path, "replace", replace)


def test_files_that_belong_together_are_all_written(old):
    write_together({old: b"new", old.with_name("key"): b"new key"})
    assert contents(old.parent) == {"scene.json": b"new", "key": b"new key"}


@pytest.mark.parametrize("before", [{}, {"sheet": b"old"}, {"sheet": b"old", "key": b"old key"}])
@pytest.mark.parametrize("held", ["sheet", "key"])
@pytest.mark.parametrize("error", [OSError(errno.EBUSY, "Busy"), KeyboardInterrupt()], ids=repr)
def test_if_one_cannot_be_replaced_neither_is(tmp_path, monkeypatch, before, held, error):
    for name, data in before.items():
        (tmp_path / name).write_bytes(data)
    refusing(monkeypatch, lambda _, target: target.name == held, error)
    with pytest.raises((InputError, KeyboardInterrupt)) as raised:
        write_together({tmp_path / "sheet": b"new", tmp_path / "key": b"new key"})
    assert contents(tmp_path) == before
    assert raised.value is error or f"{held}: another program has it open; close it" in str(raised.value)


def test_an_old_file_that_cannot_be_put_back_is_kept_and_named(old, monkeypatch):
    refusing(monkeypatch, lambda draft, _: draft.read_bytes() != b"new", OSError(errno.EIO, "Broken"))
    with pytest.raises(InputError, match="cannot put back") as raised:
        write_together({old: b"new", old.with_name("key"): b"new key"})
    assert Path(str(raised.value).partition("kept as ")[2]).read_bytes() == b"old"


@windows_only
@pytest.mark.parametrize("held", ["sheet", "key"])
def test_a_file_that_is_open_elsewhere_stops_both(tmp_path, held):
    before = {"sheet": b"old", "key": b"old key"}
    write_together({tmp_path / name: data for name, data in before.items()})
    with (
        (tmp_path / held).open("rb"),
        pytest.raises(InputError, match=f"{held}: another program has it open"),
    ):
        write_together({tmp_path / name: b"new" for name in before})
    assert contents(tmp_path) == before


@windows_only
def test_a_file_that_another_program_keeps_to_itself_gets_advice(old):
    import _winapi

    handle = _winapi.CreateFile(str(old), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        with pytest.raises(InputError, match="close it there"):
            read_bytes(old, 10)
    finally:
        _winapi.CloseHandle(handle)
    with pytest.raises(InputError, match="is a directory"):
        read_bytes(old.parent, 10)


def test_a_file_that_was_replaced_is_not_hidden(old):
    write_bytes(old, b"new")
    assert [item.path for item in next(read_folder(old.parent, (".json",)))] == [old]
