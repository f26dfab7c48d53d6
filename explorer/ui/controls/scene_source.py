"""The rows for what a scene came from, if that was a FEN, a game or a judge file."""

from functools import partial

from explorer.playback.game_reader import GameReader
from explorer.ui.controls.game_dialog import GameDialog
from explorer.ui.controls.workspace import Workspace
from explorer.ui.layout import is_narrow
from explorer.ui.widgets import Button, Command, Widget, label
from explorer.view.rect import Rect, cut_left, cut_right
from explorer.view.text import NOTE


def _safety(workspace: Workspace) -> list[Command]:
    scene = workspace.editor.scene
    avoid, allow = scene.avoid_attacks, scene.allow_protected
    toggle = partial(workspace.change, avoid_attacks=not avoid, allow_protected=False)
    text = "✓ Avoid attacked squares" if avoid else ""
    return [
        Command("avoid-attacks", "Avoid attacked squares", toggle, ("V",), checked=avoid, short=text),
        Command(
            "allow-protected",
            "Allow squares that own men protect",
            partial(workspace.change, allow_protected=not allow),
            ("Ctrl+P",),
            avoid,
            checked=allow,
            short="✓ Unless protected" if allow else "Unless protected",
        ),
    ]


def _game_steps(workspace: Workspace, game: GameReader) -> list[Command]:
    def step(at: int | None) -> None:
        game.go_to(at or 0)
        workspace.show_game(game)

    def choose() -> None:
        workspace.dialogs.append(GameDialog(workspace, game, partial(workspace.show_game, game)))

    before, after, text = game.before, game.after, f"{game.ply.label}  ·  All moves…"
    return [
        Command(
            "move-back",
            "A move back",
            partial(step, before),
            ("Ctrl+Left",),
            before is not None,
            repeats=True,
        ),
        Command("moves", "Choose a move of the game", choose, ("Ctrl+G",), short=text),
        Command(
            "move-on", "A move on", partial(step, after), ("Ctrl+Right",), after is not None, repeats=True
        ),
    ]


def source_commands(workspace: Workspace) -> list[Command]:
    judge_file, game = workspace.judge_file, workspace.shown_game
    if workspace.editor.scene.position:
        return [*_safety(workspace), *(_game_steps(workspace, game) if game else ())]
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


def game_row(workspace: Workspace, game: GameReader, rect: Rect) -> list[Widget]:
    back, moves, on = _game_steps(workspace, game)
    left, right = cut_left(rect, rect.h, gap=6), cut_right(rect, rect.h, gap=6)
    return [Button(left, back, icon="back"), Button(rect, moves), Button(right, on, icon="forward")]


def source_row(workspace: Workspace, rect: Rect) -> list[Widget]:
    commands, scene = source_commands(workspace), workspace.editor.scene
    if scene.position:
        remove = Command("men-off", "Take the men off", workspace.editor.take_men_off)
        width = 214
        if is_narrow(workspace.page):
            width, text = 128, "✓ Avoid attacks" if scene.avoid_attacks else "Avoid attacks"
            commands[0] = commands[0]._replace(short=text)
        if not scene.avoid_attacks:
            return [Button(cut_left(rect, width), commands[0]), Button(cut_right(rect, 160), remove)]
        avoid, bin = cut_left(rect, width, gap=6), cut_right(rect, rect.h, gap=6)
        return [Button(avoid, commands[0]), Button(rect, commands[1]), Button(bin, remove, icon="bin")]
    if workspace.judge_file is None:
        return []
    back, on = cut_left(rect, rect.h), cut_right(rect, rect.h)
    where = f"Scenario {workspace.scenario + 1:,} of {len(workspace.judge_file):,}"
    return [
        Button(back, commands[0], icon="back"),
        label(rect, where, NOTE, "centre"),
        Button(on, commands[1], icon="forward"),
    ]
