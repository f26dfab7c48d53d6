"""Whatever replaces a scene or ends a window, the work can be opened again."""

import os
import shutil
import threading
import time
from datetime import datetime
from functools import partial
from random import Random

import pygame
import pytest

from explorer.app.documents import open_document
from explorer.app.recent_work import RecentWork, time_words
from explorer.board.editor import Editor
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats import recent
from explorer.formats.folders import new_name
from explorer.formats.scenes import format_scene, scene_from
from explorer.formats.settings import Settings, home, save_settings
from explorer.ui.fonts import RULER
from explorer.ui.painter import paint
from explorer.view.cells import draw_thumbnail
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect
from explorer.view.theme import LIGHT
from tests.support import ROOT, until
from tests.user import User

VERSION_1 = ROOT / "tests" / "formats" / "version-1"


def painter(**scene):
    user = User(**scene)
    user.press("T")
    user.drag("c1", "c6", "g6")
    return user


def stored(folder):
    return [recent.scene for recent in recent.read_recent(folder)]


def fill(scenes):
    for age, scene in enumerate(scenes):
        recent.write_recent(
            home() / "recent" / new_name(), recent.RecentScene(scene, time.time() - 1000 * age - 9)
        )


def paste(user):
    user.send(pygame.DROPTEXT, text="7N/8/8/3q4/8/8/8/8")


REPLACEMENTS = {
    "a file": lambda user: user.drop(VERSION_1 / "map.json"),
    "a new board": lambda user: user.press("Ctrl+N"),
    "a pasted position": paste,
    "a judge file": lambda user: user.send(pygame.DROPTEXT, text="1 8 0 0 7 7"),
    "clearing": lambda user: user.press("C"),
    "scattering": lambda user: user.press("X", "X"),
    "a smaller board": lambda user: user.press("<", "<", "<"),
}


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_painted_work_outlives_what_replaces_it(replace):
    user = painter()
    painted = user.scene
    replace(user)
    user.click("b1")
    later = user.scene
    user.close()
    assert User().recent_work() == [later, painted]


def test_a_change_reaches_the_disk_with_no_closing_and_no_further_frame(settings_folder):
    user = painter()
    until(lambda: stored(settings_folder) == [user.scene])
    (path,) = (settings_folder / "recent").glob("*.json")
    assert open_document(path) == user.scene


def test_a_disk_that_hangs_holds_up_no_frame(settings_folder, monkeypatch):
    awake, real = threading.Event(), os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: awake.wait(60) and real(file))
    user = painter()
    painted = user.scene
    user.press("Ctrl+N")
    user.click("a1", "h8")
    assert user.result() == "a1 → h8: 6 moves" and stored(settings_folder) == []
    awake.set()
    user.close()
    assert stored(settings_folder) == [user.scene, painted]


def test_each_window_keeps_its_own():
    users = [User() for _ in range(3)]
    for user, square in zip(users * 2, ["a1", "b2", "c3", "h8", "g7", "f6"], strict=True):
        user.click(square)
    for user in users:
        user.close()
    assert set(User().recent_work()) == {user.scene for user in users} and len(User().recent_work()) == 3


def test_reopening_then_opening_a_file_loses_nothing():
    first = painter()
    first.close()
    user = User()
    user.click("Open a file", "Recent work 1")
    assert user.scene == first.scene
    user.drop(VERSION_1 / "map.json")
    user.close()
    assert User().recent_work() == [first.scene]


def test_undoing_into_an_earlier_scene_leaves_both_kept():
    user = painter()
    painted = user.scene
    paste(user)
    position = user.scene
    user.press("Ctrl+Z")
    user.click("a1")
    assert user.recent_work() == [user.scene, position, painted]


def test_undoing_a_slip_makes_no_second_entry():
    user = painter()
    user.click("a1")
    user.press("Ctrl+Z")
    user.click("b1")
    assert user.recent_work() == [user.scene]


@pytest.mark.parametrize("undos", range(2, 10))
def test_a_run_of_undos_erases_no_scene_that_it_passes(undos):
    user, finished = User(), []
    for column in "ab":
        user.press("Ctrl+N", "T")
        user.click(*(f"{column}{row}" for row in (1, 2, 3)))
        finished.append(user.scene)
    user.hold("Ctrl+Z", undos - 1)
    user.press("T")
    user.click("h8")
    user.close()
    assert {*finished, user.scene} <= set(User().recent_work())


@pytest.mark.parametrize("seed", range(30))
def test_no_order_of_strokes_undos_and_new_boards_loses_a_finished_scene(seed, settings_folder):
    """A scene is finished when it is replaced, when two undos follow it, and when the window closes."""
    editor, random, finished = Editor(Scene()), Random(seed), set()
    work = RecentWork(editor)
    for column in range(8):
        steps = [partial(editor.paint, (column, row), (column, row), True) for row in range(3)]
        for step in steps:
            step()
            work.follow()
        finished.add(editor.scene)
        undos = [editor.undo] * random.randint(2, 9) + [editor.redo] * random.randint(0, 3)
        for step in random.choice((undos, [editor.clear_blocks], [editor.clear_blocks, *undos])):
            step()
            work.follow()
    work.close()
    assert finished | {editor.scene} <= {Scene(), *stored(settings_folder)}


def test_after_undoing_everything_the_whole_scene_is_offered():
    user = painter()
    user.click("a1", "a2")
    painted = user.scene
    user.hold("Ctrl+Z", 5)
    user.close()
    for window in (user, User()):
        window.press("Ctrl+R")
        assert window.scene == painted


def test_looking_through_files_and_games_pushes_no_work_off_the_list(settings_folder):
    user = User()
    user.send(pygame.DROPTEXT, text="3 8 0 0 7 7 9 0 0 1 1 10 2 2 3 3")
    user.press("Ctrl+Right", "Ctrl+Right")
    user.drop(VERSION_1 / "map.json")
    user.press("3", "Q", "Q")
    user.close()
    assert not list(settings_folder.iterdir())


def test_the_last_scene_is_offered_on_the_empty_screen_only():
    assert "last scene" not in User().text
    first = painter()
    first.close()
    user = User()
    assert "Reopen the last scene 8 × 8 · 10 blocks · " in user.text and user.app.workspace.notice is None
    user.press("F5")
    assert "last scene" not in user.text
    user.press("Esc")
    user.click("a1")
    assert "last scene" not in user.text
    user.press("Ctrl+R")
    assert user.scene == first.scene


def test_a_new_board_offers_the_scene_that_it_replaced():
    user = painter()
    painted = user.scene
    user.press("Ctrl+N")
    user.click("Reopen the last scene")
    assert user.scene == painted


def test_release_1s_unsaved_files_join_the_list_and_stay_as_they_are(settings_folder):
    files = {"unsaved.json": "map.json", "unsaved-before.json": "fen.json"}
    for age, (name, source) in enumerate(files.items(), 1):
        shutil.copy(VERSION_1 / source, settings_folder / name)
        os.utime(settings_folder / name, (0, time.time() - 1000 * age))
    user = User()
    user.press("Ctrl+R", "X")
    assert user.recent_work() == [user.scene, *(open_document(VERSION_1 / name) for name in files.values())]
    for name, source in files.items():
        assert (settings_folder / name).read_bytes() == (VERSION_1 / source).read_bytes()


@pytest.mark.parametrize("text", ["", "{", '{"format": "knight-explorer scene", "version": 99}'])
def test_a_file_that_cannot_be_read_is_passed_over_and_left(settings_folder, text):
    fill([Scene(5)])
    paths = [settings_folder / "recent" / new_name(), settings_folder / "unsaved.json"]
    for path in paths:
        path.write_text(text)
    user = painter()
    assert user.recent_work() == [user.scene, Scene(5)]
    assert [path.read_text() for path in paths] == [text, text]


@pytest.mark.parametrize(("window_size", "text_size"), [((1280, 800), "normal"), ((1024, 700), "largest")])
def test_the_last_twenty_are_listed_and_older_ones_can_be_reached(window_size, text_size):
    save_settings(Settings(text_size=text_size))
    scenes = [open_document(VERSION_1 / "fen.json"), Scene(2000), *(Scene(size) for size in range(10, 30))]
    fill(scenes)
    user = User(window_size=window_size)
    user.check_layout()
    assert user.recent_work() == scenes[:20]
    user.check_layout()
    user.click("Older", "Recent work 22")
    assert user.scene == scenes[21]


def test_only_our_own_oldest_files_and_stale_drafts_are_deleted(settings_folder, monkeypatch):
    fill([Scene(size) for size in (1, 2, 3, 4)])
    mine, stale, fresh = (
        settings_folder / "recent" / name for name in ("a.json", "knight-1.tmp", "knight-2.tmp")
    )
    for path in (mine, stale, fresh):
        path.write_text(format_scene(Scene(9)))
    for path in (mine, stale):
        os.utime(path, (0, 1e9))
    monkeypatch.setattr(recent, "KEPT", 3)
    recent.write_recent(home() / "recent" / new_name(), recent.RecentScene(Scene(5), 1.1e9))  # a slow clock
    assert [scene.size.width for scene in stored(settings_folder)] == [1, 2, 5, 9]
    assert fresh.exists() and not stale.exists()


def test_a_write_that_fails_once_is_tried_again(settings_folder, monkeypatch):
    failures, real = [InputError("held")], recent.write_recent

    def write(path, scene):
        if failures:
            raise failures.pop()
        real(path, scene)

    monkeypatch.setattr(recent, "write_recent", write)
    user = User()
    user.click("a1")
    until(lambda: stored(settings_folder) == [user.scene])
    assert not user.app.recent.writer.trouble


def test_a_folder_that_cannot_be_written_is_told_once_and_tried_again_on_closing(settings_folder):
    (settings_folder / "recent").write_text("in the way")
    user = painter()
    user.app.recent.close()
    user.frame()
    assert "Save this scene if you want to keep it" in user.text
    user.click("Dismiss", "a1")
    user.app.recent.close()
    user.frame()
    assert user.app.workspace.notice is None
    (settings_folder / "recent").unlink()
    user.close()
    assert stored(settings_folder) == [user.scene]


def test_an_account_with_no_home_is_told_to_save(monkeypatch):
    def no_home():
        raise RuntimeError

    monkeypatch.setattr("explorer.formats.settings.home", no_home)
    user = painter()
    assert "Recent work is not kept: this account has no home folder" in user.text
    assert user.recent_work() == []


def test_a_time_is_told_by_its_day_for_a_week_and_then_by_its_date():
    now = datetime(2026, 3, 9, 8, 0)
    told = [time_words(datetime(2026, 3, day, 7, 5).timestamp(), now) for day in (9, 8, 4, 2)]
    assert told == ["Today 07:05", "Yesterday 07:05", "Wed 07:05", "2 Mar 2026"]
    assert time_words(1e30, now) == "Undated"


def thumbnail(scene, side, theme):
    drawing, surface = Drawing(theme, RULER), pygame.Surface((side, side), depth=32)
    draw_thumbnail(drawing, Rect(0, 0, side, side), scene)
    paint(surface, drawing.shapes)
    return surface


def test_the_small_picture_shows_the_blocks_and_the_ends_where_they_are():
    picture = thumbnail(scene_from({"size": 4, "start": "a1", "end": "d3", "blocks": ["b4"]}), 64, LIGHT)
    expected = {
        (8, 56): LIGHT.start.solid,
        (56, 24): LIGHT.end.solid,
        (24, 8): LIGHT.block,
        (24, 56): LIGHT.light_square,
        (40, 56): LIGHT.dark_square,
    }
    for pixel, colour in expected.items():
        assert picture.get_at(pixel)[:3] == pytest.approx(colour, abs=4)


def test_a_thin_wall_on_a_large_board_shows_in_the_small_picture():
    picture = thumbnail(scene_from({"size": 1000, "blocks": [[501, y] for y in range(1000)]}), 64, LIGHT)
    assert picture.get_at((32, 10)).r < picture.get_at((20, 10)).r - 25
