"""A failing scenario as an SVG picture: the ends, a shortest route, and the program's mistake."""

from dataclasses import replace

from explorer.playback.picture import Misstep, Picture
from explorer.programs.following.mistake import Mistake
from explorer.programs.following.suspicions import shortest_route
from explorer.programs.scenario import Scenario
from explorer.view.board import draw_board
from explorer.view.camera import Camera, Viewport
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, inset
from explorer.view.svg import to_svg
from explorer.view.text import VECTOR_RULER
from explorer.view.theme import LIGHT

SIDE = 400  # pixels


def diagram(scenario: Scenario, mistake: Mistake | None) -> str:
    scene = replace(scenario.setting, start=scenario.start, end=scenario.end)
    route = shortest_route(scenario)
    misstep = Misstep(better=route)
    if mistake and mistake.source and mistake.square:
        misstep = Misstep(mistake.square, mistake.source, mistake.depth, route)
    numbers = {square: move for move, square in enumerate(route[1:-1], 1)}
    drawing, area = Drawing(LIGHT, VECTOR_RULER), inset(Rect(0, 0, SIDE, SIDE), 14, 14)
    draw_board(
        drawing, Viewport(area, 1, scene.size, Camera()), Picture(scene, numbers=numbers, misstep=misstep)
    )
    title = f"The {scene.size} board, from {scene.name(scenario.start)} to {scene.name(scenario.end)}"
    return to_svg(drawing.shapes, (SIDE, SIDE), title)
