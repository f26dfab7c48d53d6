"""A failure as a picture for the feedback: the program's mistake, and the better way."""

from explorer.playback.picture import Misstep, Picture
from explorer.programs.diagnosis.finding import Finding
from explorer.programs.diagnosis.mistake import Mistake
from explorer.programs.diagnosis.suspicions import shortest_route
from explorer.programs.following.world import Followed
from explorer.view.board import draw_board
from explorer.view.camera import Camera, view_of
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, inset
from explorer.view.svg import to_svg
from explorer.view.text import VECTOR_RULER
from explorer.view.theme import LIGHT

SIDE = 400  # pixels
MOST_NUMBERED = 700  # squares: more are too small for a number


def board_picture(finding: Finding) -> Picture:
    """Returns a knight's failing scenario, with a shortest route."""
    mistake, route = finding.mistake, shortest_route(finding.scenario)
    misstep = Misstep(better=route)
    if mistake and mistake.source and mistake.square:
        misstep = Misstep(mistake.square, mistake.source, mistake.depth, route)
    numbers = {square: move for move, square in enumerate(route[1:-1], 1)}
    return Picture(finding.scenario.scene, numbers=numbers, misstep=misstep)


def picture_of(followed: Followed, mistake: Mistake) -> Picture:
    """Returns the program's own grid or graph, with what it has reached by its mistake."""
    search, world = followed
    reached = [entry for entry in search.entries if entry.added_at <= mistake.step and not entry.is_dropped]
    reached.sort(key=lambda entry: -entry.depth)
    places = {world.place(entry.square): entry.depth for entry in reached if world.holds(entry.square)}
    numbers = {place: depth for place, depth in places.items() if place and len(places) <= MOST_NUMBERED}
    misstep = Misstep(*mistake.placed(world)) if mistake.is_at_a_square else None
    return Picture(world.scene, numbers=numbers, misstep=misstep, signs=world.signs)


def diagram(picture: Picture) -> str:
    scene, drawing = picture.scene, Drawing(LIGHT, VECTOR_RULER)
    width, height = scene.size
    high = SIDE if scene.own_graph else min(SIDE, round((SIDE - 28) * height / width) + 56)
    draw_board(drawing, view_of(scene, inset(Rect(0, 0, SIDE, high), 14, 14), 1, Camera()), picture)
    title = "The program’s search, up to its first mistake"
    if scene.start and scene.end:
        title = f"The {scene.size} board, from {scene.name(scene.start)} to {scene.name(scene.end)}"
    return to_svg(drawing.shapes, (SIDE, high), title)
