"""What a learner who moves the piece by hand may do, and why not."""

from explorer.board.pieces import KNIGHT, Piece
from explorer.board.scene import Obstacle, Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.words import say

MAX_PLAY_SIZE = 300
HOP = 0.25  # seconds
_CANNOT_LAND = {
    Obstacle.MAN: "There is a {man} on {square}, so the {piece} cannot land there.",
    Obstacle.BLOCK: "{square} is blocked, so the {piece} cannot land there.",
    Obstacle.ATTACK: "{square} is attacked, so the {piece} cannot land there.",
}
_SLIDES = {  # by whether it goes straight, and whether diagonally
    (True, False): "The {piece} slides in a straight line, and cannot jump over anything.",
    (False, True): "The {piece} slides diagonally, and cannot jump over anything.",
    (True, True): "The {piece} slides straight or diagonally, and cannot jump over anything.",
}


def playable_ends(scene: Scene) -> tuple[Square, Square]:
    if scene.own_graph:
        raise InputError("games need a board, but Explore is showing a graph")
    if scene.start is None or scene.end is None or scene.start == scene.end:
        raise InputError("choose a start and a different end in Explore first")
    if scene.size.longest > MAX_PLAY_SIZE:
        raise InputError(f"games are played on boards up to {MAX_PLAY_SIZE} × {MAX_PLAY_SIZE}")
    return scene.start, scene.end


def _distance(scene: Scene, first: Square, second: Square) -> str:
    here, there = scene.name(first), scene.name(second)
    across, up = abs(second[0] - first[0]), second[1] - first[1]
    down = -up
    if not up:
        return f"{there} is {across} across from {here}."
    if not across:
        return f"{there} is {up} up from {here}." if up > 0 else f"{there} is {down} down from {here}."
    if up > 0:
        return f"{there} is {across} across and {up} up from {here}."
    return f"{there} is {across} across and {down} down from {here}."


def rule_of(piece: Piece) -> str:
    if piece.slides:
        return say(_SLIDES[(0, 1) in piece.jumps, (1, 1) in piece.jumps], piece=piece.noun)
    if piece == KNIGHT:
        return "The knight jumps like an L: 2 straight, and 1 to the side."
    short, long = min(jump for jump in piece.jumps if min(jump) >= 0)
    far = say("{long:# square|# squares}", long=long)
    if short:
        return f"The {piece.noun} moves {far} one way and {short} the other."
    if (long, long) in piece.jumps:
        return f"The {piece.noun} moves {far} in any direction."
    return f"The {piece.noun} moves {far} up, down, left or right."


def obstacle_words(scene: Scene, square: Square) -> str:
    """Return why the piece cannot land on the square, or nothing if it can."""
    if obstacle := scene.obstacle(square):
        name, man = scene.name(square), scene.man_name(square)
        return say(_CANNOT_LAND[obstacle], square=name, man=man, piece=scene.piece.noun)
    return ""


def objection(scene: Scene, square: Square, landing: Square) -> str:
    """Return why the move is not allowed, or nothing if it is."""
    if landing not in scene.board.landings(square):
        return " ".join((_distance(scene, square, landing), rule_of(scene.piece)))
    return obstacle_words(scene, landing)
