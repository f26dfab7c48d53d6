"""The forms for what is typed into a scene: a leap, and a chess position."""

from explorer.board.pieces import PIECES, piece_from
from explorer.formats.fen import format_fen
from explorer.formats.fields import tidy
from explorer.formats.games import parse_games
from explorer.formats.scenes import scene_from
from explorer.ui.controls.workspace import Workspace
from explorer.ui.form import Form, TextRow
from explorer.ui.widgets import shown_key


def ask_for_leap(workspace: Workspace) -> None:
    piece = workspace.editor.scene.piece
    leap = TextRow("Leap", "2,5" if piece.name in PIECES else piece.name)
    note = "Two numbers, such as 2,5: so many squares one way and so many the other. The knight’s is 1,2."

    def use() -> None:
        workspace.change(piece=piece_from(tidy(leap.text)))

    workspace.dialogs.append(Form("Another leap", note, [leap], "Use it", use))


def ask_for_fen(workspace: Workspace) -> None:
    position = workspace.editor.scene.position
    fen = TextRow("FEN", format_fen(position) if position else "")
    paste = shown_key("Ctrl+V")
    note = f"Type or paste a FEN or a lichess link ({paste}). Its men block, and its first knight starts."

    def use() -> None:
        if games := parse_games(fen.text):
            workspace.open_games(games)
        else:
            workspace.show_scene(workspace.still_avoiding(scene_from({"fen": fen.text})))

    workspace.dialogs.append(Form("Chess position", note, [fen], "Set it up", use))
