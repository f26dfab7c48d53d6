import errno
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from explorer.app.documents import open_document
from explorer.formats.scenes import format_scene, scene_from
from explorer.formats.settings import load_settings
from tests.user import User


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.app.places.user_documents_path", lambda: tmp_path)
    return tmp_path


def test_save_close_and_open_give_the_same_scene():
    user = User(size=30, piece="2,5")
    user.click("1,1", "20,25")
    user.press("X", "Ctrl+S", "Enter")
    saved = user.scene
    user.close()
    user = User()
    user.click("Open a file", "Documents", "Choose piece-1_1-20_25.json")
    assert user.scene == saved


def test_saving_asks_before_it_replaces(folder):
    path = folder / "knight-a1-h8.json"
    path.write_text("mine")
    user = User(start="a1", end="h8")
    user.press("Ctrl+S", "Enter")
    assert "already has knight-a1-h8.json" in user.text
    user.press("Enter")
    assert path.read_text() == "mine"
    user.press("Enter")
    user.click("Replace")
    assert open_document(path) == user.scene
    assert not user.app.workspace.dialogs


def test_a_full_disk_gives_a_message_and_another_chance(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    user = User(start="a1")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        user.press("Ctrl+S", "Enter")
    assert "no space left on device" in user.app.workspace.dialogs[-1].error
    assert not list(folder.iterdir())
    user.press("Enter")
    assert open_document(folder / "knight-a1.json") == user.scene


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "knight-explorer scene", "version": 4}', "newer"),
        ('{"size": ', "broken JSON"),
        ("", "empty"),
    ],
)
def test_a_bad_file_is_refused_and_the_scene_stays(folder, text, cause):
    (folder / "bad.json").write_text(text)
    user = User(start="a1", end="h8")
    before = user.scene
    user.drop(folder / "bad.json")
    assert cause in user.app.workspace.notice.text and "bad.json" in user.text
    assert user.scene == before


def test_the_chooser_walks_through_folders_and_pages(folder):
    (folder / "class").mkdir()
    for size in range(10, 40):
        (folder / "class" / f"{size}.json").write_text(format_scene(scene_from({"size": size})))
    user = User()
    user.click(
        "Open a file", "Choose class", "The folder above", "Choose class", "More files", "Choose 39.json"
    )
    assert user.scene.size == (39, 39)
    user.click("Open a file")
    assert "10.json" in user.text


def test_from_a_click_on_the_board_to_a_gif_a_png_and_a_worksheet(folder):
    user = User()
    user.click("a1", "h8", "Export", "Animation")
    user.type("300")
    user.press("Enter", "Enter")
    assert "Drawing the animation" in user.text
    user.wait_for(lambda: not user.app.workspace.dialogs)
    with Image.open(folder / "knight-a1-h8.gif") as gif:
        assert gif.width == 300 and gif.n_frames > 20
    user.click("Export", "Picture", "Alone", "Dark", "Save as", "Save")
    with Image.open(folder / "knight-a1-h8.png") as png:
        assert png.size == (800, 800) and max(png.getpixel((0, 0))) < 60
    user.click("Export", "Worksheet", "Letter")
    user.fill("Exercises", "99")
    user.press("Enter")
    assert "from 1 to 12" in user.text
    user.fill("Exercises", "2")
    user.press("Enter", "Enter")
    user.wait_for(lambda: not user.app.workspace.dialogs)
    assert all(
        (folder / name).read_bytes().startswith(b"%PDF") for name in ("worksheet.pdf", "worksheet-key.pdf")
    )


def test_a_cancelled_or_failed_export_leaves_no_file(folder):
    user = User(start="a1", end="h8")
    user.click("Export", "Animation", "Save as", "Save", "Cancel")
    user.click("Export", "Animation", "Save as")
    user.type("missing/out")
    user.press("Enter")
    user.wait_for(lambda: len(user.app.workspace.dialogs) == 1)
    assert "no such file or directory" in user.app.workspace.dialogs[0].error
    assert not list(folder.iterdir())


def test_a_key_that_is_open_elsewhere_keeps_the_old_sheet_and_allows_another_try(folder, monkeypatch):
    def replace(draft, target, real=Path.replace):
        if target.name == "worksheet-key.pdf":
            raise OSError(errno.EBUSY, "Busy")
        real(draft, target)

    (folder / "worksheet.pdf").write_text("old")
    user = User()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        user.click("Export", "Worksheet", "Save as", "Save", "Replace")
        user.wait_for(lambda: "close it there" in user.text)
    assert (folder / "worksheet.pdf").read_text() == "old"
    user.click("Save", "Replace")
    user.wait_for(lambda: "Saved" in user.text)
    assert not user.app.workspace.dialogs and len(list(folder.glob("*.pdf"))) == 2


def test_two_windows_do_not_undo_each_others_settings():
    first, second = User(start="a1"), User()
    second.press("Ctrl+D")
    first.press("Ctrl+S", "Enter")
    assert load_settings().dark and load_settings().folder


@pytest.mark.parametrize(("keys", "boards"), [(["S", "Right", "Right"], 1), (["2", "Right", "Right"], 2)])
def test_a_picture_can_include_the_code_and_the_frontier(keys, boards, tmp_path):
    user = User(start="a1", end="h8")
    user.press(*keys, "Ctrl+E", "Enter")
    user.click("Code too", "SVG", "Save as")
    user.fill("File name", str(tmp_path / "slide"))
    user.press("Enter")
    words = [text.text for text in ElementTree.parse(tmp_path / "slide.svg").findall(".//{*}text")]
    assert sum(".popleft()" in text for text in words) == words.count("Queue from a1") == boards
    assert not any(text.endswith("…") for text in words)


def test_a_png_taken_while_marks_are_in_flight_shows_them_landed(tmp_path):
    for name, seconds in (("early.png", 0.1), ("late.png", 2)):
        user = User(start="a1", end="h8")
        user.press("Right", "Right")
        user.wait(seconds)
        user.press("Ctrl+E", "Enter")
        user.click("Save as")
        user.fill("File name", str(tmp_path / name))
        user.press("Enter")
    assert (tmp_path / "early.png").read_bytes() == (tmp_path / "late.png").read_bytes()
