"""Trackpads, touch screens, held keys, other layouts and input methods."""

import sys

import pygame
import pytest

from tests.user import SCANCODES, User


def test_a_trackpad_zooms_as_far_as_a_wheel():
    user = User(size=100)
    user.point("50,50")
    for _ in range(3):  # each stands for ten tenths, of which pygame passes on only the last
        user.send(pygame.MOUSEWHEEL, x=0, y=1, precise_y=0.1)
    user.send(pygame.MOUSEWHEEL, x=1, y=0, precise_y=-0.4)
    assert user.view.zoom == pytest.approx(1.25**3)


def tap(user, target, frames_to_echo, **attributes):
    position = user.position(target)
    for frames in (frames_to_echo, [0.1] * 3):
        user.send(pygame.MOUSEBUTTONDOWN, pos=position, button=1, **attributes)
        user.up()
        for dt in frames:
            user.frame(dt)


@pytest.mark.parametrize("frames", [[], [0.03], [0.015, 0.015]])
def test_a_tap_that_arrives_twice_counts_once(frames):
    """From pygame issue 2992."""
    user = User()
    for target in ("a1", "h8", "Larger board", "Smaller board", "Larger board"):
        tap(user, target, frames)
    assert user.result() == "a1 → h8: 6 moves" and user.scene.size == (9, 9)


def test_an_echo_counts_once_after_a_slow_frame_and_after_a_long_touch():
    user = User()
    position = user.position("a1")
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=1, touch=True))
    user.frame(0.1)
    user.send(pygame.MOUSEBUTTONDOWN, pos=position, button=1)
    user.wait(0.5)
    user.send(pygame.MOUSEBUTTONUP, pos=position, button=1, touch=True)
    user.send(pygame.MOUSEBUTTONDOWN, pos=position, button=1, touch=False)
    user.up()
    assert (user.scene.start, user.scene.end) == ((0, 0), None)


def test_two_quick_clicks_of_a_hand_are_two():
    user = User()
    tap(user, "Larger board", [0.016] * 6)
    assert user.scene.size == (10, 10)


@pytest.mark.parametrize(
    "lose", [lambda user: user.hover("f1"), lambda user: user.send(pygame.WINDOWFOCUSLOST)]
)
def test_painting_stops_when_the_release_is_lost(lose):
    """From Pathfinding-Visualizer issue 10."""
    user = User()
    user.press("T")
    user.down("a1")
    user.send(pygame.MOUSEMOTION, pos=user.position("c1"), buttons=(1, 0, 0))
    lose(user)
    user.point("h8")
    assert user.scene.block_mask().sum() == 3


def test_a_lost_release_drops_an_end_and_the_timeline_too():
    user = User(start="a1", end="h8")
    user.down("a1")
    user.point("c2")
    user.hover("e5")
    assert user.scene.start == (2, 1)
    user.result()
    user.down("Timeline")
    step = user.solo.step
    user.hover((0, 790))
    assert user.solo.step == step > 0


@pytest.mark.parametrize("key", ["Space", "S", "T", "Q", "G", "Ctrl+D", "Ctrl+T", "F11", "?", "M", "Ctrl+S"])
def test_a_held_key_acts_once(key):
    screens = []
    for repeats in (0, 3):
        user = User(start="a1", end="h8")
        user.app.workspace.remember(dark=False, names=False, text_size="normal")
        user.hold(key, repeats)
        screens.append((user.text, user.pixels()))
    assert screens[0] == screens[1]


def test_a_held_key_repeats_steps_undo_and_typing():
    user = User(start="a1", end="h8")
    user.hold("Right", 2)
    assert user.solo.snapshot.turn == 3
    user.hold(">", 3)
    user.hold("Ctrl+Z", 1)
    assert user.scene.size == (10, 10)
    user.hold("Z", 3)  # the key that opens the field is not typed into it
    user.hold("1", 3)
    user.hold("Backspace", 1)
    user.press("Enter")
    assert user.scene.size == (11, 11)


def test_a_held_clicker_does_not_give_a_lessons_answers_away():
    user = User()
    user.click("Lessons", "Begin lesson 1")
    user.hold("PageDown", 20)
    assert user.app.screen.lessons.state.run.index == 1


@pytest.fixture
def layout(monkeypatch):
    """Takes the signs that the layout has, by scancode, besides its letters."""

    def use(signs, latin):
        def place_of(letter):
            return SCANCODES[ord(letter)] * latin if letter.isalpha() else signs.get(letter, 0)

        monkeypatch.setattr("explorer.app.keyboard.place_of", place_of)

    return use


@pytest.mark.parametrize("key_of", [ord, {"е": pygame.K_t, "я": pygame.K_z}.get], ids=["X11", "Windows"])
def test_letter_keys_work_on_a_russian_layout_and_fields_get_russian(layout, key_of):
    layout({".": pygame.KSCAN_SLASH}, latin=False)
    user = User()
    user.click("a1")
    user.strike(key_of("е"), pygame.KSCAN_T, text="е")
    assert user.app.workspace.editor.painting
    user.strike(key_of("я"), pygame.KSCAN_Z, pygame.KMOD_LCTRL)
    assert user.scene.start is None
    user.click("Save the scene")
    user.strike(key_of("я"), pygame.KSCAN_Z, text="я")
    assert user.app.input.field.text == "я"


def test_on_a_german_layout_a_key_means_what_is_printed_on_it(layout):
    layout({",": pygame.KSCAN_COMMA, ".": pygame.KSCAN_PERIOD}, latin=True)
    user = User()
    user.click("a1")
    user.strike(pygame.K_z, pygame.KSCAN_Y, pygame.KMOD_LCTRL)
    assert user.scene.start is None
    user.strike(pygame.K_COMMA, pygame.KSCAN_COMMA, pygame.KMOD_LSHIFT, ";")
    assert user.scene.size == (8, 8)
    user.strike(pygame.K_8, pygame.KSCAN_8, pygame.KMOD_RALT, "[")
    assert user.app.workspace.pace.speed < 1
    user.strike(ord("ß"), pygame.KSCAN_MINUS, pygame.KMOD_LSHIFT, "?", repeats=1)
    assert "Space Play or pause" in user.text


@pytest.fixture
def text_input(monkeypatch):
    """What the system has been told."""
    told = {"on": True}
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: told.update(on=True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: told.update(on=False))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", lambda rect: told.update(rect=rect))
    return told


def test_an_input_method_is_on_only_in_a_field(text_input):
    user = User()
    assert text_input == {"on": False}
    user.press("F")
    assert text_input["on"] and text_input["rect"].collidepoint(user.position("Type the start"))
    user.press("Esc")
    assert not text_input["on"]


def test_an_input_method_on_another_layout_is_switched_off_once_it_shows_itself(layout, text_input):
    layout({}, latin=True)
    user = User()
    assert text_input["on"]
    user.send(pygame.TEXTEDITING, text="t")
    user.frame()
    user.press("T")
    assert not text_input["on"] and user.app.workspace.editor.painting


def test_typing_faster_than_a_frame_loses_no_letter():
    user = User(start="a1")
    for letter in "ed4\r":
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=ord(letter), scancode=SCANCODES[ord(letter)], mod=0))
    user.frame()
    assert user.scene.end == (3, 3)


def test_a_composition_shows_in_its_field_and_keeps_the_keys_to_itself():
    user = User()
    user.press("Ctrl+S", "a")
    user.send(pygame.TEXTEDITING, text="qi shi")
    assert "aqi shi" in user.text
    composing = user.pixels()
    user.press("Backspace", "Enter", "Esc")
    assert user.pixels() == composing
    user.type("qi shi")
    assert user.app.input.field.text == "aqi shi" and user.pixels() != composing  # the underline is gone


def test_macos_is_shown_cmd(monkeypatch):
    user = User()
    monkeypatch.setattr(sys, "platform", "darwin")
    user.point("Save the scene")
    user.wait(0.6)
    assert "Save the scene (Cmd+S)" in user.text
    for key in ("M", "?", "Ctrl+F"):
        user.press(key)
        assert "Cmd+" in user.text and "Ctrl" not in user.text
        user.press("Esc")


def test_a_ctrl_shortcut_on_a_russian_layout_types_nothing(layout):
    layout({}, latin=False)
    user = User()
    user.strike(ord("ы"), pygame.KSCAN_S, pygame.KMOD_LCTRL, "ы")
    assert user.app.input.field.text == "knight.json"


@pytest.mark.parametrize(
    ("keys", "mod", "text"),
    [
        ("z;\\'`-", pygame.KMOD_LSHIFT, 'Z:|"~_'),
        ("z;\\'`-", 0, "z;\\'`-"),
        ("z1", pygame.KMOD_CAPS, "Z1"),
        ("z1", pygame.KMOD_CAPS | pygame.KMOD_LSHIFT, "z!"),
    ],
)
def test_a_path_that_is_typed_during_a_stall_arrives_as_typed(keys, mod, text):
    user = User()
    for letter, held in [("s", pygame.KMOD_LCTRL), *((letter, mod) for letter in keys)]:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=ord(letter), scancode=SCANCODES[ord(letter)], mod=held))
    user.frame()
    assert user.app.input.field.text == text
