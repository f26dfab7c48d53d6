"""The controls for where a scene comes from, if that is a FEN, a game or a judge file."""

from functools import partial

from explorer.formats.fen import format_fen
from explorer.formats.games import parse_games
from explorer.formats.judge import JudgeFile
from explorer.formats.scenes import scene_from
from explorer.playback.game_reader import GameReader
from explorer.ui.controls.game_dialog import GameDialog
from explorer.ui.controls.workspace import Workspace
from explorer.ui.form import Form, TextRow
from explorer.ui.layout import is_narrow
from explorer.ui.widgets import Button, Command, Widget, between_arrows, repeating, shown_key
from explorer.view.rect import Rect, cut_left, cut_right


def ask_for_fen(workspace: Workspace) -> None:
    position = workspace.editor.scene.position
    fen = TextRow("FEN", format_fen(position) if position else "")
    paste = shown_key("Ctrl+V")
    note = f"Type or paste a FEN or a lichess link ({paste}). Other pieces get in the knight’s way."

    def use() -> None:
        if games := parse_games(fen.text):
            workspace.open_games(games)
        else:
            workspace.show_scene(workspace.still_avoiding(scene_from({"fen": fen.text})))

    workspace.dialogs.append(Form("Chess position", note, [fen], "Set it up", use))


def _safety(workspace: Workspace) -> list[Command]:
    avoids, allows = workspace.editor.scene.avoid_attacks, workspace.editor.scene.allow_protected
    avoid = partial(workspace.change, avoid_attacks=not avoids, allow_protected=False)
    allow = partial(workspace.change, allow_protected=not allows)
    protected = "Allow squares that your pieces protect"
    return [
        Command("avoid-attacks", "Avoid attacked squares", avoid, ("V",), checked=avoids),
        Command("allow-protected", protected, allow, ("Ctrl+P",), enabled=avoids, checked=allows),
    ]


def _game_steps(workspace: Workspace, game: GameReader) -> list[Command]:
    def step(at: int | None) -> None:
        game.go_to(at or 0)
        workspace.show_game(game)

    def choose() -> None:
        workspace.dialogs.append(GameDialog(workspace, game, partial(workspace.show_game, game)))

    before, after, text = game.before, game.after, f"{game.ply.label}  ·  All moves…"
    return [
        repeating("move-back", "A move back", partial(step, before), "Ctrl+Left", before is not None),
        Command("moves", "Choose a move of the game", choose, ("Ctrl+G",), short=text),
        repeating("move-on", "A move forward", partial(step, after), "Ctrl+Right", after is not None),
    ]


def _scenario_steps(workspace: Workspace, judge_file: JudgeFile) -> list[Command]:
    at = workspace.scenario
    back, on = (partial(workspace.show_scenario, judge_file, at + step) for step in (-1, 1))
    return [
        repeating("previous-scenario", "Previous scenario", back, "Ctrl+Left", at > 0),
        repeating("next-scenario", "Next scenario", on, "Ctrl+Right", at + 1 < len(judge_file)),
    ]


def source_commands(workspace: Workspace) -> list[Command]:
    judge_file, game = workspace.judge_file, workspace.shown_game
    if workspace.editor.scene.position:
        return [*_safety(workspace), *(_game_steps(workspace, game) if game else ())]
    return _scenario_steps(workspace, judge_file) if judge_file else []


def game_row(workspace: Workspace, game: GameReader, rect: Rect) -> list[Widget]:
    back, moves, on = _game_steps(workspace, game)
    left, right = cut_left(rect, rect.h, gap=6), cut_right(rect, rect.h, gap=6)
    return [Button(left, back, icon="back"), Button(rect, moves), Button(right, on, icon="forward")]


def _ticked(rect: Rect, command: Command, text: str) -> Button:
    return Button(rect, command._replace(short=f"✓ {text}" if command.checked else text))


def position_row(workspace: Workspace, rect: Rect) -> list[Widget]:
    avoid, allow = _safety(workspace)
    remove = Command("men-off", "Take the pieces off", workspace.editor.take_men_off)
    width, text = (128, "Avoid attacks") if is_narrow(workspace.page) else (214, avoid.label)
    first = _ticked(cut_left(rect, width, gap=6), avoid, text)
    if not avoid.checked:
        return [first, Button(cut_right(rect, 160), remove)]
    last = Button(cut_right(rect, rect.h, gap=6), remove, icon="bin")
    return [first, _ticked(rect, allow, "Unless protected"), last]


def scenario_row(workspace: Workspace, judge_file: JudgeFile, rect: Rect) -> list[Widget]:
    back, on = _scenario_steps(workspace, judge_file)
    return between_arrows(rect, back, f"Scenario {workspace.scenario + 1:,} of {len(judge_file):,}", on)
