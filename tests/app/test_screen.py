"""What holds on every tab: layout, keys, tooltips, settings, presenting, and surviving a bug."""

import re

import pygame
import pytest

from explorer.app.window import Loop
from explorer.errors import InputError
from explorer.features.explore.ui import ExploreTab
from explorer.formats.settings import TEXT_SIZES, Settings, save_settings
from tests.user import KEYS, User

SCENES = [
    {"start": "a1", "end": "h8"},
    {"size": 26, "start": "a1", "end": "z25", "piece": "rook", "search": "smaller-first"},
    {"size": 300, "start": "100,100", "end": "299,299", "search": "bfs"},
    {"size": "12x5", "piece": "step", "start": "a1", "end": "l5", "search": "dijkstra"},
    {"fen": "7N/8/8/3q4/8/8/8/8", "end": "a2", "avoid_attacks": True},
]


@pytest.mark.parametrize(
    ("window_size", "text_size"),
    [
        ((1024, 700), "largest"),
        ((1024, 768), "normal"),
        ((1024, 768), "large"),
        ((1280, 800), "normal"),
        ((1366, 768), "largest"),
        ((1920, 1080), "largest"),
    ],
)
def test_nothing_is_clipped_and_nothing_overlaps(window_size, text_size):
    save_settings(Settings(text_size=text_size))
    for scene in SCENES:
        user = User(window_size=window_size, **scene)
        for key in ("Right", "S", "Right", "S", "End", *"QQHHH", "F5", *"QQHHH2", "Esc", "End"):
            user.press(key)
            user.wait(0.4 if key == "End" else 0)
            user.check_layout()
    tour = "3 Ctrl+G Enter H H Ctrl+G Up Enter Space 4 C Esc "
    tour += "1 M Esc ? Esc Ctrl+F Enter Esc Ctrl+E Up Enter Esc Ctrl+O Esc T"
    for key in tour.split():
        user.press(key)
        user.check_layout()


@pytest.mark.parametrize("tab", "1234")
def test_every_control_is_reached_by_tab_and_has_a_tooltip_with_its_key(tab):
    user = User(start="a1", end="h8")
    user.press("End", tab)
    commands = [widget.command for widget in user.app.layout()[0] if widget.enabled]
    assert len({command.id for command in commands}) == len(commands) > 10
    seen = user.pixels()
    for command in commands:
        user.press("Tab")
        before, seen = seen, user.pixels()
        assert user.app.input.focus == command.id and seen != before
    user.press("Esc")
    for label in (it.label for it in commands if not it.label.startswith("Cursor")):
        user.point(label)
        user.wait(0.6)
        assert user.written()[-1].text.endswith(")"), label


@pytest.mark.parametrize(
    ("keys", "least"),
    [("1", 530), ("3", 520), ("3 Ctrl+M", 500), ("3 Ctrl+G Up Enter", 490), ("4 PageDown", 480)],
)
def test_the_board_has_half_of_a_small_window_with_the_largest_text(keys, least):
    save_settings(Settings(text_size="largest"))
    user = User(window_size=(1024, 768))
    user.press(*keys.split())
    assert user.view.rect.w >= least


def test_two_clicks_and_every_control_of_the_scene_work_in_a_narrow_panel():
    save_settings(Settings(text_size="largest"))
    user = User(window_size=(1024, 768))
    user.click("a1", "h8")
    assert user.result() == "a1 → h8: 6 moves"
    user.click(
        "Larger board", "Piece", "King", "Which search", "Dijkstra", "Costs", "Marsh", "Blocks", "Scatter"
    )
    scene = user.scene
    assert (
        (scene.size.width, scene.piece.name, scene.search) == (9, "king", "dijkstra")
        and scene.costs
        and scene.blocks
    )


@pytest.mark.parametrize("keys", ["1", "2", "3", "3 Ctrl+M", "3 Ctrl+G Up Enter", "4", "4 PageDown", "5"])
def test_every_key_that_a_command_names_can_be_pressed(keys):
    user = User(start="a1", end="h8")
    user.press(*keys.split())
    commands = [*user.app.screen.commands(), *(it.command for it in user.app.layout()[0] if it.command)]
    names = {re.sub(r"^(Ctrl\+)?(Shift\+)?", "", key) for command in commands for key in command.keys}
    assert {name for name in names if len(name) > 1} <= {*KEYS, "Space"}


@pytest.mark.parametrize("tab", "1234")
def test_no_key_means_two_things(tab):
    user = User(start="a1", end="h8")
    user.press("End", tab)
    meanings = {}
    for command in (*user.app.screen.commands(), *(it.command for it in user.app.layout()[0] if it.command)):
        for key in command.keys:
            meanings.setdefault(key, set()).add(command.label)
    twice = {key for key, labels in meanings.items() if len(labels) > 1}
    assert twice <= {"S", "T", "Q", "H", "Ctrl+O", "Up", "Down"}  # one job, but two controls


def test_the_sheet_lists_the_keys():
    user = User()
    user.press("?")
    assert "Space Play or pause" in user.text and "] Faster" in user.text


def test_speed_changes_by_key_and_by_menu():
    user = User(start="a1", end="h8")
    user.press("]", "]")
    assert user.wait_for(lambda: "·" in user.title) < 1.6
    user.click("Speed", "0.5×", "Play again")
    assert user.wait_for(lambda: "·" in user.title) > 8


def test_presenting_hides_the_panels_and_obeys_a_clicker():
    user = User(start="a1", end="h8")
    small = user.view.cell
    user.press("F5", "F5", "PageDown", "PageDown", "PageUp")
    assert "Export" not in user.text and "2 new squares, 1 move from a1" in user.text
    assert user.view.cell > small
    for key in "b.":
        user.press(key)
        assert not any(user.pixels())
        user.press(key)
    user.press("Esc", "Esc", "Esc")
    assert user.loop.running and "Export" in user.text


def test_settings_are_remembered():
    User().press("Ctrl+D", "Ctrl+T", "G", "L")
    assert User().app.workspace.settings == Settings(dark=True, text_size="large", names=True, l_jumps=True)


@pytest.mark.parametrize("trouble", ["missing", "broken", "unwritable"])
def test_the_settings_never_stop_a_start(trouble, settings_folder, monkeypatch):
    (settings_folder / "settings.json").write_bytes(b"\xff{[")
    folders = {"missing": "none", "broken": ".", "unwritable": "settings.json/below"}
    monkeypatch.setenv("KNIGHT_EXPLORER_HOME", str(settings_folder / folders[trouble]))
    user = User()
    user.press("Ctrl+D")
    user.click("a1")
    user.close()
    assert user.app.workspace.settings.dark


def test_an_unexpected_error_keeps_the_scene_and_names_the_report(settings_folder, monkeypatch):
    user = User(loop=Loop)
    user.click("a1", "h8")
    with monkeypatch.context() as patch:
        patch.setattr(ExploreTab, "tick", lambda *_: 1 / 0)
        user.frame()
    report = settings_folder / "error-report.txt"
    assert str(report) in user.app.workspace.notice.text and "ZeroDivisionError" in report.read_text()
    assert user.result() == "a1 → h8: 6 moves"


def test_an_error_that_will_not_go_away_ends_the_program_with_the_scene_kept(monkeypatch):
    user = User(loop=Loop)
    user.click("a1", "h8")
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"error-report\.txt"):
        patch.setattr(ExploreTab, "tick", lambda *_: 1 / 0)
        user.wait(1)
    user.app.recent.close()
    user = User()
    user.click("Reopen")
    assert user.scene.end == (7, 7)


def test_the_code_and_the_queue_can_be_presented_and_a_parked_mouse_leaves_no_mark():
    user = User(start="a1", end="h8")
    user.point("b3")
    user.press("F5", "PageDown", "Q")
    user.send(pygame.MOUSEMOTION, pos=user.position("b3"), rel=(0, 0))  # as the window changes its size
    assert "front b3 1 c2 1 back" in user.text and "b3 ·" not in user.text
    user.press("Q")
    assert "def bidirectional" not in user.text


@pytest.mark.parametrize("hiding", [["Ctrl+T", "Ctrl+T", "S"], ["Q"], ["T"], ["2", "T"]])
def test_a_fields_key_works_while_the_field_is_hidden(hiding):
    user = User(start="a1")
    user.press(*hiding, "E", "d", "4", "Enter")
    assert user.scene.end == (3, 3)


def test_all_the_code_still_shows_beside_the_result():
    user = User(start="a1", end="h8")
    user.press("Q")
    user.result()
    assert "def bidirectional" in user.text and "return None" in user.text


@pytest.mark.parametrize("window_size", [(1280, 800), (1023, 767), (1920, 1080), (333, 190)])
def test_nothing_of_the_frame_before_shows_through(window_size):
    user = User(window_size=window_size, start="a1", end="h8")
    for key in ("End", "Q", "Ctrl+T", "2", "3", "4", "PageDown"):
        user.press(key)
        drawn = user.pixels()
        user.window.get_surface().fill("magenta")
        assert user.pixels() == drawn


@pytest.mark.parametrize("text_size", TEXT_SIZES)
@pytest.mark.parametrize(
    "keys", ["1", "Ctrl+K", "2", "3", "3 Ctrl+M", "3 Ctrl+G Up Enter", "4 PageDown", "5"]
)
def test_every_menu_and_the_sheet_of_keys_fit_a_small_window(keys, text_size):
    save_settings(Settings(text_size=text_size))
    user = User(window_size=(1024, 768), fen="7N/8/8/3q4/8/8/8/8", end="a2")
    user.press(*keys.split())
    for button in ("New board", "Export a", "More options", "The keys"):
        user.click(button)
        user.check_layout()
        assert "More…" not in user.text
        user.press("Esc")


def test_more_and_the_sheet_of_keys_have_each_row_under_its_heading():
    user = User(start="a1", end="h8")
    user.press("M")
    assert "View D Distance map" in user.text and "The window F5 Present" in user.text
    user.press("Esc", "?")
    assert "Play the search Home To the beginning" in user.text and "Start something new Ctrl+N" in user.text


@pytest.mark.parametrize("row", ["Maze of corridors", "Maze of rooms", "Marsh"])
def test_new_makes_a_maze_that_can_be_solved_from_any_tab_and_one_undo_takes_it_back(row):
    user = User(start="a1", end="h8")
    user.click("Lessons", "New", row)
    assert (user.scene.blocks or user.scene.costs) and " moves" in user.result()
    user.press("Ctrl+Z")
    assert user.result() == "a1 → h8: 6 moves"


@pytest.mark.parametrize("window_size", [(1280, 800), (1024, 768)])
@pytest.mark.parametrize("keys", ["Q", "Q F5", "Ctrl+J", "Ctrl+T Ctrl+T Q"])
def test_a_notice_covers_no_code_table_or_queue(keys, window_size):
    user = User(window_size=window_size, size=4, start="a1", end="d4")
    user.press(*keys.split(), "Right")
    user.paste("Dear class,\nsee you on Monday.")
    widgets = user.app.layout()[0]
    kept_clear = [widget.rect for widget in widgets if widget.stays_clear]
    assert len(kept_clear) == 2 and not any(map(user.widget("Dismiss").rect.overlaps, kept_clear))


def test_the_resting_pointer_puts_no_tag_on_the_last_arrow():
    user = User(start="a1", end="h8")
    user.result()
    user.point("h8")
    assert "h8 ·" not in user.text
    user.point("g6")
    assert "g6 ·" in user.text


@pytest.mark.parametrize(("size", "keys"), [("9x6", "End"), ("12x5", "End"), ("8", "Q Right")])
def test_a_presented_board_has_half_the_height_of_a_small_screen(size, keys):
    user = User(size=size, start="a1", end="h5")
    user.press(*keys.split(), "F5")
    user.window.set_windowed()
    user.window.size = 1024, 768
    user.wait(1)
    user.check_layout()
    assert user.view.rect.h > 768 / 2


def test_a_smaller_board_says_what_became_of_the_ends():
    user = User(start="a1", end="h8")
    user.press(">")
    assert not user.app.workspace.notice
    user.press("<", "<")
    assert "The end moved to g7." in user.text
    user.fill("Board size", "1")
    user.press("Enter")
    assert "There was no room for the end." in user.text
