"""What a square has to say: its jumps, its depth and its way back."""

from dataclasses import replace

from explorer.board.board import Board
from explorer.board.chess import man_name
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.playback.picture import Fan, Landing, Picture
from explorer.solver.layer import Side
from explorer.trace.trace import Snapshot
from explorer.words import counted

LONGEST_WAY_BACK = 5000  # a maze's can be millions of squares, and it is traced on every frame


def fan_from(board: Board, square: Square) -> Fan:
    """The jumps from a square, before any search."""
    kinds = {to: Landing.NEW if board.is_open(to) else Landing.BLOCKED for to in board.landings(square)}
    return Fan(square, Side.START, kinds)


def fan_of_step(snapshot: Snapshot) -> Fan | None:
    """The jumps from the square that this step took from its queue."""
    square, board, log = snapshot.current, snapshot.trace.board, snapshot.trace.logs[snapshot.side]
    if square is None or snapshot.done:
        return None
    found_before = log.tail(snapshot.spans[snapshot.side].head - 1)

    def kind(landing: Square) -> Landing:
        if not board.is_open(landing):
            return Landing.BLOCKED
        return Landing.REACHED if log.place(landing) < found_before else Landing.NEW

    return Fan(square, snapshot.side, {landing: kind(landing) for landing in board.landings(square)})


def obstacle(scene: Scene, square: Square) -> str | None:
    """Why the piece cannot land on a square, in words that follow "is"."""
    if scene.board.is_open(square):
        return None
    man = scene.position and square != scene.end and scene.position.man_at(square)
    return f"held by a {man_name(man)}" if man else "blocked" if scene.has_block(square) else "attacked"


def pointed(picture: Picture, square: Square, with_jumps: bool) -> tuple[Picture, str]:
    """The picture with a square pointed at, and that square's label."""
    scene, snapshot = picture.scene, picture.snapshot
    words = [scene.name(square)]
    if why := obstacle(scene, square):
        words.append(why)
    elif snapshot:
        ways = {}
        for side, log in snapshot.trace.logs.items():
            if (depth := snapshot.depth(side, square)) == 0:
                words.append(f"the {side}")
            elif depth:
                words.append(f"{counted(depth, 'move')} from {scene.name(snapshot.trace.origins[side])}")
                ways[side] = log.way_back(log.place(square), LONGEST_WAY_BACK)
        picture = replace(picture, ways_back=ways)
    elif with_jumps:
        picture = replace(picture, fan=fan_from(scene.board, square))
    return picture, " · ".join(words)
