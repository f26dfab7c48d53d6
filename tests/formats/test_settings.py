import os

import pytest

from explorer.formats import settings
from explorer.formats.settings import (
    Settings,
    load_settings,
    parse_settings,
    read_home_file,
    save_settings,
    write_home_file,
)

CHOSEN = Settings(dark=True, text_size="large", names=True, l_jumps=True, folder="/tmp/Zoë/\udcff")


def test_settings_are_remembered_in_a_folder_made_for_them(tmp_path, monkeypatch):
    monkeypatch.setenv("KNIGHT_EXPLORER_HOME", str(tmp_path / "not" / "yet"))
    assert load_settings() == Settings()
    assert save_settings(CHOSEN)
    assert load_settings() == CHOSEN


@pytest.mark.parametrize(
    "data", [b"", b"{", b"null", b'[["dark", true]]', b"\0" * 99, b"\xff\xfe\xfd", b"[" * 9999], ids=len
)
def test_a_broken_file_gives_the_defaults_and_can_be_saved_over(settings_folder, data):
    (settings_folder / "settings.json").write_bytes(data)
    assert load_settings() == Settings()
    assert save_settings(CHOSEN)


def test_a_bad_setting_spoils_no_other():
    text = '{"version": 9, "dark": true, "names": 1, "text_size": "huge", "folder": "\\u0000", "new": 1}'
    assert parse_settings(text) == Settings(dark=True)


def test_settings_edited_by_hand(settings_folder):
    text = '// mine\r\n{\r\n\xa0"text_size": " Large ", // at last\r\n"folder": "//server/a,}",\r\n}'
    (settings_folder / "settings.json").write_bytes(text.encode("utf-16"))
    assert load_settings() == Settings(text_size="large", folder="//server/a,}")


@pytest.mark.parametrize(("size", "dark"), [(1_000_000, True), (1_000_001, False)])
def test_the_size_limit(settings_folder, size, dark):
    (settings_folder / "settings.json").write_bytes(b'{"dark": true}'.ljust(size))
    assert load_settings().dark is dark


def test_a_folder_in_place_of_the_file(settings_folder):
    (settings_folder / "settings.json").mkdir()
    assert (save_settings(CHOSEN), load_settings()) == (False, Settings())


def test_a_home_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("KNIGHT_EXPLORER_HOME", str(tmp_path / "file" / "home"))
    assert (save_settings(CHOSEN), load_settings()) == (False, Settings())


@pytest.mark.skipif(os.name != "posix", reason="Windows makes up a home for any name")
def test_no_home_at_all(tmp_path, monkeypatch):
    monkeypatch.delenv("KNIGHT_EXPLORER_HOME")
    monkeypatch.setattr(settings, "user_config_path", lambda *_, **__: "~no-such-user/.config")
    monkeypatch.chdir(tmp_path)
    assert (save_settings(CHOSEN), load_settings()) == (False, Settings())
    assert not list(tmp_path.iterdir())


def test_other_files_are_kept_beside_the_settings(settings_folder):
    assert write_home_file("report.txt", "é \ud800") == settings_folder / "report.txt"
    assert (read_home_file("report.txt"), read_home_file("other.txt")) == ("é ?", "")
