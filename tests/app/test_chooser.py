"""The file chooser, in the folders that people really have."""

import os
import sys
from pathlib import Path

import pytest

from explorer.app.places import drives
from explorer.board.scene import Scene
from explorer.formats import folders
from explorer.formats.scenes import format_scene
from explorer.formats.settings import Settings, save_settings
from tests.support import ROOT, windows_only
from tests.user import User


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    folder = tmp_path / "Documents"
    folder.mkdir()
    monkeypatch.setattr("explorer.app.places.user_documents_path", lambda: folder)
    return folder


def listed(user):
    names = [widget.command.label for widget in user.app.layout()[-1] if widget.command]
    return [name.removeprefix("Choose ") for name in names if name.startswith("Choose ")]


@pytest.mark.parametrize("remembered", ["", "gone"])
def test_the_first_save_goes_to_documents_and_not_to_the_programs_folder(documents, tmp_path, remembered):
    save_settings(Settings(folder=remembered and str(tmp_path / remembered)))
    User(start="a1").press("Ctrl+S", "Enter")
    assert [path.name for path in documents.iterdir()] == ["knight-a1.json"]


def test_every_scene_shows_among_ten_thousand_photos(documents):
    for number in range(10_000):
        (documents / f"IMG_{number}.jpg").touch()
    scenes = [f"IMG_{number}.json" for number in range(1000, 9000, 400)]
    for name in scenes:
        (documents / name).touch()
    user = User()
    user.press("Ctrl+O")
    assert "Reading…" in user.text
    user.wait_for(lambda: "Reading…" not in user.text)
    assert listed(user) == scenes and len(scenes) == 20


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
def test_a_link_that_loops_or_dangles_spoils_only_itself(documents):
    (documents / "loop").symlink_to("loop")
    (documents / "gone.json").symlink_to("nowhere")
    (documents / "here").symlink_to(".")
    os.mkfifo(documents / "pipe.json")  # opening it would hang the window
    (documents / "scene.json").write_text(format_scene(Scene(5)))
    user = User()
    user.press("Ctrl+O")
    assert listed(user) == ["here", "scene.json"]
    user.type("pipe.json")
    user.press("Enter")
    assert "not a file" in user.text
    user.click("Choose here", "Choose scene.json")
    assert user.scene.size == (5, 5)


def test_what_a_file_manager_hides_is_hidden(documents):
    for name in (".git", "$RECYCLE.BIN", "System Volume Information", "Class"):
        (documents / name).mkdir()
    user = User()
    user.press("Ctrl+O")
    assert listed(user) == ["Class"]


@windows_only
def test_hidden_and_system_folders_are_hidden_on_windows(documents):
    from ctypes import windll

    for name, attributes in {"Hidden": 2, "System": 4, "AppData": 6, "Read-only": 1}.items():
        (documents / name).mkdir()
        assert windll.kernel32.SetFileAttributesW(str(documents / name), attributes)
    assert [item.name for item in next(folders.read_folder(documents, ()))] == ["Read-only"]


def test_onedrive_is_a_place(tmp_path, monkeypatch):
    cloud = tmp_path / "OneDrive - Hill School"
    cloud.mkdir()
    monkeypatch.setenv("OneDriveCommercial", str(cloud))
    monkeypatch.setenv("OneDrive", str(cloud))
    user = User(start="a1")
    user.click("Save the scene", "School OneDrive")
    assert user.text.count("OneDrive") == 2  # the place, and the path
    user.click("Save")
    assert (cloud / "knight-a1.json").exists()


def test_a_scene_is_saved_on_another_drive(tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.app.chooser.drives", lambda: {"USB drive (E:)": tmp_path})
    user = User(start="a1")
    user.click("Save the scene", "Drives", "Save")
    assert "Click a drive first" in user.text
    user.click("Choose USB drive (E:)", "Save")
    assert (tmp_path / "knight-a1.json").exists()


def test_going_up_ends_at_the_drives_and_ours_is_among_them(documents):
    user = User()
    user.click("Open a file", *["The folder above"] * len(documents.parts))
    assert listed(user) == list(drives())[:20]
    assert Path(Path(sys.executable).anchor) in drives().values()


def test_the_terminals_folder_is_a_place_unless_it_is_the_programs_own(tmp_path, monkeypatch):
    for folder, offered in ((tmp_path, True), (ROOT, False)):
        monkeypatch.chdir(folder)
        user = User()
        user.press("Ctrl+O")
        assert ("Current folder" in user.text) == offered


def test_a_long_error_leaves_the_buttons_on_the_smallest_page():
    user = User(window_size=(880, 640))
    user.press("Ctrl+S")
    user.type("missing/" * 18)
    user.press("Enter")
    assert "Cannot write" in user.text
    user.check_layout()


def test_numbers_sort_as_numbers_and_a_typed_name_needs_no_suffix(documents):
    for week in (1, 10, 2):
        (documents / f"week {week}.json").write_text(format_scene(Scene(week)))
    user = User()
    user.press("Ctrl+O", "Down")
    assert listed(user) == ["week 1.json", "week 2.json", "week 10.json"]
    user.click("Documents")  # which brings the focus back from Cancel
    user.type("week 10")
    user.press("Enter")
    assert user.scene.size == (10, 10)
