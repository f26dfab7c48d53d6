"""The New menu: boards, mazes and graphs to begin with."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.board.editor import Editor, Tool
from explorer.board.graph_editor import UNWEIGHTED, board_as_graph
from explorer.board.own_graph import OwnGraph
from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.board.square import Size
from explorer.solver.searches import SEARCHES
from explorer.ui.controls.ground import chance
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.loading import when_first_used
from explorer.ui.widgets import Command, Group, in_group

with when_first_used():
    from explorer.board import generators
    from explorer.ui.controls import scene_source

MAZE = Scene(Size(15, 15), PIECES["step"], start=(0, 0), end=(14, 14), search="bfs")
MARSH = replace(MAZE, size=Size(12, 12), end=(11, 11), search="dijkstra")


def empty_board(workspace: Workspace) -> Command:
    return Command(
        "new", "Empty chessboard", partial(workspace.show_scene, Scene()), ("Ctrl+N",), group=Group.NEW
    )


def new_scenes(workspace: Workspace) -> list[Command]:
    def ask_for_fen() -> None:
        scene_source.ask_for_fen(workspace)

    def show(make: Callable[[], Scene]) -> None:
        workspace.show_scene(make())

    is_board = not workspace.editor.scene.own_graph
    boards = [empty_board(workspace), Command("fen", "Chess position (FEN)…", ask_for_fen, ("Ctrl+F",))]
    mazes = [
        Command("new-corridors", "Maze of corridors", partial(show, _corridors)),
        Command("new-rooms", "Maze of rooms", partial(show, _rooms)),
        Command("new-marsh", "Marsh, where squares cost", partial(show, _marsh)),
    ]
    graphs = [
        Command("draw-graph", "Draw a graph", partial(_draw_a_graph, workspace), ("Ctrl+K",)),
        Command(
            "as-graph", "See this board as a graph", partial(_as_graph, workspace), ("Ctrl+J",), is_board
        ),
    ]
    return [*in_group(Group.BOARDS, boards), *in_group(Group.MAZES, mazes), *in_group(Group.GRAPHS, graphs)]


def _corridors() -> Scene:
    editor, blocks = Editor(MAZE), MAZE.block_mask()
    for _ in generators.corridors(blocks, chance()):
        pass
    editor.replace_blocks(blocks)
    return editor.scene


def _rooms() -> Scene:
    editor, blocks = Editor(MAZE), MAZE.block_mask()
    generators.rooms(blocks, chance())
    editor.replace_blocks(blocks)
    return editor.scene


def _marsh() -> Scene:
    editor = Editor(MARSH)
    editor.replace_costs(generators.marsh(MARSH.size, np.random.default_rng()))
    return editor.scene


def _draw_a_graph(workspace: Workspace) -> None:
    workspace.show_scene(Scene(own_graph=OwnGraph(), search=UNWEIGHTED))
    workspace.editor.tool = Tool.NODES


def _as_graph(workspace: Workspace) -> None:
    scene = workspace.editor.scene
    workspace.show_scene(board_as_graph(scene, bool(SEARCHES[scene.search].estimator)))
    workspace.notice = Notice("Each square is a node, and each move an edge. Undo brings the board back.")
