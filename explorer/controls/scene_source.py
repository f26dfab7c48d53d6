"""The row for what a scene came from, if that was a FEN or a judge file."""

from functools import partial

from pygame import FRect

from explorer.controls.workspace import Workspace
from explorer.ui.canvas import NOTE
from explorer.ui.layout import cut_left, cut_right
from explorer.ui.widgets import Button, Command, Widget, label


def source_commands(workspace: Workspace) -> list[Command]:
    judge_file, scene = workspace.judge_file, workspace.editor.scene
    if scene.position:
        avoid = scene.avoid_attacks
        toggle = partial(workspace.change, avoid_attacks=not avoid)
        text = "✓ Avoid attacked squares" if avoid else ""
        return [Command("avoid-attacks", "Avoid attacked squares", toggle, ("V",), checked=avoid, short=text)]
    if judge_file is None:
        return []
    turn, at = partial(workspace.show_scenario, judge_file), workspace.scenario
    return [
        Command(
            "previous-scenario",
            "Previous scenario",
            partial(turn, at - 1),
            ("Ctrl+Left",),
            at > 0,
            repeats=True,
        ),
        Command(
            "next-scenario",
            "Next scenario",
            partial(turn, at + 1),
            ("Ctrl+Right",),
            at + 1 < len(judge_file),
            repeats=True,
        ),
    ]


def source_row(workspace: Workspace, rect: FRect) -> list[Widget]:
    commands = source_commands(workspace)
    if workspace.editor.scene.position:
        remove = Command("men-off", "Take the men off", workspace.editor.take_men_off)
        return [Button(cut_left(rect, 214), commands[0]), Button(cut_right(rect, 160), remove)]
    if workspace.judge_file is None:
        return []
    back, on = cut_left(rect, rect.h), cut_right(rect, rect.h)
    where = f"Scenario {workspace.scenario + 1:,} of {len(workspace.judge_file):,}"
    return [
        Button(back, commands[0], icon="back"),
        label(rect, where, NOTE, "centre"),
        Button(on, commands[1], icon="forward"),
    ]
