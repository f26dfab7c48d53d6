"""What sits on the squares: blocks, costs, the ends, depths, signs, names, the men and the piece."""

from itertools import product
from math import pi, sin

import numpy as np

from explorer.board.board import Cells
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.playback.picture import Landing, Picture
from explorer.trace.snapshot import Snapshot
from explorer.view import symbols
from explorer.view.camera import Viewport
from explorer.view.pen import Pen
from explorer.view.rect import Point
from explorer.view.shapes import Box, Line
from explorer.view.text import Font
from explorer.view.theme import Colour, mix

STEPPED_BACK = 0.25  # of a square: a mark's size behind a route
IN_A_CORNER_FROM = 34  # pixels a square. In a smaller one the cost stands in the middle, unless a mark does.
_SECOND_VISITS = {Landing.CHEAPER: "lower", Landing.AGAIN: "plus"}


def mark_share(view: Viewport, picture: Picture) -> float:
    """Return a mark's share of its square's width. Small squares need more of it for their digits."""
    if view.cell > 56 or ((picture.scene.costs or picture.signs) and view.cell >= IN_A_CORNER_FROM):
        return 0.61
    return 0.74 if view.cell > 36 else 0.86


def _ends(scene: Scene) -> list[tuple[Side, Square]]:
    return [(side, square) for side, square in ((Side.END, scene.end), (Side.START, scene.start)) if square]


def _cells_between_ends(view: Viewport, scene: Scene) -> Cells:
    cells = view.cells(scene.board)
    return cells[~np.isin(cells, [scene.board.cell(square) for _, square in _ends(scene)])]


def draw_ground(pen: Pen, picture: Picture) -> None:
    """Draw what lies under the lines: blocks, attacked squares, the meeting's light, the ends and costs."""
    scene, snapshot, theme, size = picture.scene, picture.snapshot, pen.theme, pen.size()
    board, cells = scene.board, pen.view.cells(scene.board)
    closed = cells[~board.open[cells]]
    if scene.position:
        for square in scene.attacked:
            pen.stamp(symbols.hatching(size, theme), square)
        closed = np.array([cell for cell in closed if scene.has_block(board.square(cell))], np.intp)
    block = symbols.block if scene.piece.leaps or picture.puzzle or theme.is_paper else symbols.wall
    pen.stamp_cells(block(size, theme), board, closed)
    if snapshot and picture.glow and snapshot.two_sided and not picture.routes:
        lit = round(size * 0.95 * (1 - (1 - picture.glow) ** 2))
        colour = mix(theme.meeting, theme.light_square, theme.meeting_fades * round(picture.settle, 1))
        shared = np.intersect1d(snapshot.meeting.cells, cells, assume_unique=True)
        pen.stamp_cells(symbols.tile(lit, lit, size / 12, colour), board, shared)
    if theme.is_paper:
        _draw_rules(pen, theme.ink)
    _draw_end_squares(pen, picture)
    if picture.signs:
        _draw_own_signs(pen, picture)
    elif scene.costs:
        _draw_costs(pen, picture)


def _draw_rules(pen: Pen, colour: Colour) -> None:
    rect, cell, (width, height) = pen.view.rect, pen.view.cell, pen.view.size
    upright = [[(rect.x + n * cell, rect.y), (rect.x + n * cell, rect.bottom)] for n in range(1, width)]
    level = [[(rect.x, rect.y + n * cell), (rect.right, rect.y + n * cell)] for n in range(1, height)]
    pen.add(Line(upright + level, colour, 0.7 * pen.view.scale))
    pen.add(Box(rect.x, rect.y, rect.w, rect.h, None, 0, colour, 1.6 * pen.view.scale))


def _draw_end_squares(pen: Pen, picture: Picture) -> None:
    for side, square in _ends(picture.scene):
        solid, tint = pen.theme.shades(side)
        if pen.theme.is_paper:
            pen.stamp(symbols.side_shape(side, pen.size(0.9), tint, pen.theme.ink), square)
        elif picture.small_ends:
            pen.stamp(symbols.side_shape(side, pen.size(0.83), solid), square)
        elif pen.view.shows(square):
            at = pen.view.rect_of(square)
            pen.add(Box(at.x, at.y, at.w, at.h, solid))


def _corner_digits(pen: Pen) -> int:
    return round(min(max(pen.view.cell * 0.6 * pen.theme.digits, 13), 20 * pen.view.scale))


def draw_cost_of_the_end(pen: Pen, picture: Picture) -> None:
    """Draw it on a patch, over the flag and the piece. In a small square it would hide them."""
    end, board, theme = picture.scene.end, picture.scene.board, pen.theme
    has_room = theme.is_paper or pen.view.cell >= IN_A_CORNER_FROM
    if has_room and end and end != picture.scene.start and (cost := board.costs[board.cell(end)]) > 1:
        patch = symbols.name_patch(str(cost), _corner_digits(pen), theme.ink, theme.card, pen.ruler)
        at = pen.view.rect_of(end)
        pen.put(patch, (at.x + pen.view.scale + patch.w / 2, at.y + pen.view.scale + patch.h / 2))


def _draw_costs(pen: Pen, picture: Picture) -> None:
    view, board, cells = pen.view, picture.scene.board, _cells_between_ends(pen.view, picture.scene)
    in_corner = view.cell >= IN_A_CORNER_FROM
    if picture.snapshot and not in_corner and picture.settle <= 0.5:
        for searched in picture.snapshot.sides.values():
            cells = cells[~searched.holds(cells)]
    cells = cells[board.open[cells] & (board.costs[cells] > 1)]
    costs, (xs, ys) = board.costs[cells], view.centres(*board.coordinates(cells))
    digits, spare = _corner_digits(pen) if in_corner else pen.size(0.56), view.cell - 5 * view.scale
    for cost in np.unique(costs).tolist():
        size = digits if in_corner or cost < 100 else max(symbols.SMALLEST_DIGITS, digits * 9 // 10)
        figure, chosen = symbols.letters(str(cost), size, pen.theme.on_marsh, pen.ruler), costs == cost
        right, down = ((figure.w - spare) / 2, (size - 2 - spare) / 2) if in_corner else (0, 0)
        pen.put_many(figure, xs[chosen] + right, ys[chosen] + down)


def _draw_own_signs(pen: Pen, picture: Picture) -> None:
    """Draw what a program's grid holds: in the corner where there is room, and else where no mark comes."""
    view, in_corner, last = pen.view, pen.view.cell >= IN_A_CORNER_FROM, len(picture.signs) - 1
    size = max(_corner_digits(pen), pen.size(0.2)) if in_corner else pen.size(0.6)
    spare = view.cell - max(5 * view.scale, view.cell / 7)
    for x, y in product(view.columns, view.rows):
        if sign := picture.signs[last - y][x].strip()[:4]:
            figure, (left, top) = symbols.letters(sign, size, pen.theme.ink, pen.ruler), view.centre((x, y))
            right, down = ((figure.w - spare) / 2, (size - 2 - spare) / 2) if in_corner else (0, 0)
            pen.put(figure, (left + right, top + down))


def draw_depths(pen: Pen, picture: Picture, snapshot: Snapshot) -> None:
    """Draw each side's marks. New ones fly in from their parents, and a shared square shows both."""
    view, board, settle = pen.view, picture.scene.board, picture.settle
    cells = _cells_between_ends(view, picture.scene)
    held = {side: searched.holds(cells) for side, searched in snapshot.sides.items()}
    shared = np.logical_and.reduce(list(held.values())) & snapshot.two_sided
    share = mark_share(view, picture)
    if picture.links and view.cell > 36 and not board.has_costs:
        share *= 0.8
    whole, half = pen.size(share + (STEPPED_BACK - share) * settle), pen.size(0.45 * (1 - settle))
    for side, searched in snapshot.sides.items():
        own, halved = cells[held[side]], shared[held[side]]
        xs, ys = view.centres(*board.coordinates(own))
        xs += halved * view.cell * (-0.225 if side is Side.START else 0.235)
        if picture.before:
            new, to_fly = ~picture.before.sides[side].holds(own), (1 - picture.fade) ** 3
            from_xs, from_ys = view.centres(*board.coordinates(searched.parents_of(own[new])))
            xs[new] += (from_xs - xs[new]) * to_fly
            ys[new] += (from_ys - ys[new]) * to_fly
        if settle > 0.5:
            if board.has_costs and view.cell < IN_A_CORNER_FROM:  # the cost has the middle again
                xs, ys, whole = xs + view.cell * 0.33, ys + view.cell * 0.33, pen.size(STEPPED_BACK)
            solid, tint = pen.theme.shades(side)
            pen.put_many(symbols.side_shape(side, whole, mix(tint, solid, 0.18)), xs[~halved], ys[~halved])
            continue
        depths, waiting = searched.depths_of(own), searched.waits(own)
        for is_half, waits in product((False, True), repeat=2):
            alike = (halved == is_half) & (waiting == waits)
            for depth in np.unique(depths[alike]).tolist():
                chosen = alike & (depths == depth)
                mark = pen.mark(side, waits, str(depth), half if is_half else whole)
                pen.put_many(mark, xs[chosen], ys[chosen])


def draw_numbers(pen: Pen, picture: Picture) -> None:
    size = pen.size(0.92 * mark_share(pen.view, picture))
    for square, number in picture.numbers.items():
        pen.stamp(pen.mark(Side.START, False, str(number), size), square)


def draw_estimates(pen: Pen, picture: Picture) -> None:
    """Draw each in the lower right corner of its square, as a cost has the upper left."""
    theme, size = pen.theme, min(pen.size(0.34), _corner_digits(pen))
    for square, estimate in picture.estimates.items():
        patch, at = (
            symbols.name_patch(str(estimate), size, theme.ink, theme.card, pen.ruler),
            pen.view.rect_of(square),
        )
        pen.put(patch, (at.right - patch.w / 2 - pen.view.scale, at.bottom - patch.h / 2 - pen.view.scale))


def draw_emblems(pen: Pen, picture: Picture) -> None:
    """Draw the flag, the ring that the piece leaves behind, and the depth at which the other side arrives."""
    scene, snapshot, theme, size = picture.scene, picture.snapshot, pen.theme, pen.size()
    ink = theme.ink if theme.is_paper else theme.card
    for side, square in _ends(scene):
        if square == picture.piece_square:
            pass  # an emblem would poke out from behind
        elif side is Side.START:
            pen.stamp(symbols.frame(size // 3, size, ink, size / 16), square)
        elif not (scene.position and scene.position.man_at(square)):
            pen.stamp(symbols.icon("flag", size - size // 6 * picture.small_ends, ink), square)
        other = snapshot.sides.get(side.other) if snapshot else None
        if other and (depth := other.depth(square)) and picture.fade == 1 and not picture.settle:
            if picture.glow:
                pen.stamp(symbols.frame(size, 0, theme.meeting, size / 14 * picture.glow), square)
            pen.stamp(pen.mark(side.other, True, str(depth), pen.size(0.42)), square, 0.25, 0.25)


def draw_pins(pen: Pen, picture: Picture) -> None:
    """Draw the ends, where their squares are too small to be seen."""
    size, rim = round(max(pen.view.cell, 15 * pen.view.scale)), round(6 * pen.view.scale)
    for side, square in _ends(picture.scene):
        for width, colour in ((size + rim, pen.theme.card), (size, pen.theme.shades(side).solid)):
            pen.stamp(symbols.tile(width, width, width / (2 if side is Side.START else 5), colour), square)


def draw_signs(pen: Pen, picture: Picture) -> None:
    """Draw what a step has added again, and what a learner has marked."""
    theme, size = pen.theme, max(6, pen.size())
    for square, landing in picture.fan.landings.items() if picture.fan and pen.is_roomy else ():
        if icon := _SECOND_VISITS.get(landing):
            pen.stamp(symbols.sign(icon, theme.focus, theme, max(12, pen.size(0.4))), square, 0.3, -0.3)
    for square, badge in picture.badges.items():
        pen.stamp(symbols.badge(badge, size, theme), square)


def draw_names(pen: Pen, picture: Picture) -> None:
    """Draw each square's name in its corner, where that fits."""
    view, scene, theme = pen.view, picture.scene, pen.theme
    size = round(min(max(view.cell * 0.22, symbols.SMALLEST_DIGITS), 16 * view.scale))
    if pen.ruler.measure(scene.name((view.columns[-1], view.rows[-1])), size, Font.SEMIBOLD) + 10 < view.cell:
        for square in product(view.columns, view.rows):
            ground, at = theme.light_square if sum(square) % 2 else theme.dark_square, view.rect_of(square)
            name = symbols.name_patch(scene.name(square), size, theme.ink, ground, pen.ruler)
            top = at.bottom - name.h - 1 if scene.costs else at.y + 1  # a cost has the top
            pen.put(name, (at.x + 1 + name.w / 2, top + name.h / 2))


def draw_men(pen: Pen, picture: Picture) -> None:
    scene = picture.scene
    for square, man in sorted(scene.position.men) if scene.position else ():
        if square != scene.start:
            pen.stamp(symbols.chessman(man, pen.size(0.9), pen.theme.is_paper), square)


def draw_piece(pen: Pen, picture: Picture) -> None:
    scene, route, view = picture.scene, picture.route, pen.view
    if scene.start is None or picture.without_piece or not (pen.is_roomy or picture.hop):
        return
    centre, lift = view.centre(picture.carried or scene.start), float(bool(picture.carried))
    if route and not picture.carried:
        move = int(picture.hop)
        centre, lift = in_flight(pen, route[move], route[min(move + 1, len(route) - 1)], picture.hop % 1)
    share = 0.7 if pen.theme.is_paper else 0.94  # on paper it stands in a circle
    size = view.cell * share if pen.is_roomy else 30 * view.scale
    pen.put(
        symbols.piece(scene.piece.name, round(size * (1 + 0.15 * lift)), scene.is_white, pen.theme.is_paper),
        centre,
    )


def in_flight(pen: Pen, first: Point, last: Point, part: float, leaps: bool = True) -> tuple[Point, float]:
    """Return where a piece is after a part of one move, and how high in its hop, from 0 to 1."""
    (x1, y1), (x2, y2) = pen.view.centre(first), pen.view.centre(last)
    eased, lift = part * part * (3 - 2 * part), sin(pi * part) * (leaps and pen.is_roomy)
    return (x1 + (x2 - x1) * eased, y1 + (y2 - y1) * eased - 0.3 * lift * pen.view.cell), lift
