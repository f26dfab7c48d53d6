"""An exercise on a graph: the graph, a trace table and a line for the route, which the key fills in."""

from explorer.board.scene import Scene
from explorer.features.sharing.worksheets.graph_rules import instructions
from explorer.features.sharing.worksheets.paper import GAP, TEXT, Paper, lines_of
from explorer.playback.graph_captions import estimate_warning
from explorer.playback.picture import Picture
from explorer.playback.results import route_text
from explorer.playback.table import Cell, Row, Table, table_of
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot
from explorer.view.rect import Rect, cut_bottom, cut_left, cut_top
from explorer.view.table import draw_cell
from explorer.view.text import Font, Style

MOST_NODES, HALF_PAGE_NODES = 26, 9
TALLEST_ROW = 26  # points


def needs_a_page(scene: Scene) -> bool:
    graph = scene.own_graph
    return bool(
        graph and (graph.node_limit > HALF_PAGE_NODES or len(graph.widest_name) > 2 or len(graph.edges) > 15)
    )


def _rows(result: Snapshot, table: Table, is_key: bool) -> list[Row]:
    """The sheet has what is given. It has a row for every node, so that its length is no hint."""
    rows, blank = list(map(table.row, range(table.size))), Cell("")
    if result.search.counts_costs:
        given = [column.heading in ("Node", "Estimate") for column in table.columns]
        return [
            Row([cell if is_key or kept else blank for cell, kept in zip(row.cells, given, strict=True)])
            for row in rows
        ]
    rows = [row for row in rows if not any(cell.struck for cell in row.cells)][: None if is_key else 1]
    rows += [Row([blank] * len(table.columns))] * (result.graph.open_count + 1 - len(rows))
    return [Row([Cell(str(step)), *row.cells[1:]]) for step, row in enumerate(rows)]


def _draw_table(paper: Paper, rect: Rect, result: Snapshot) -> None:
    table, drawing = table_of(result), paper.drawing
    rows = [Row([Cell(column.heading) for column in table.columns]), *_rows(result, table, paper.is_key)]
    height, unit = (
        min(TALLEST_ROW, rect.h / len(rows)),
        rect.w / sum(column.share for column in table.columns),
    )
    for number, row in enumerate(rows):
        line = cut_top(rect, height)
        for column, cell in zip(table.columns, row.cells, strict=True):
            at = cut_left(line, column.share * unit)
            drawing.ring(at.inflate(0.6, 0.6), drawing.theme.ink, 0, 0.6)
            style = (
                Style(min(TEXT, 0.72 * height), Font.BOLD)
                if number
                else Style(min(9, 0.72 * height), Font.SEMIBOLD)
            )
            draw_cell(drawing, at.inflate(-6, 0), cell, column, style, smallest=0.4)


def _draw_answers(paper: Paper, rect: Rect, result: Snapshot, routes: Routes) -> None:
    scene = result.scene
    route = route_text(scene, routes.route) or "There is no route."
    name, figure = "Moves", str(routes.moves)
    if scene.has_costs:
        name, figure = "Cost", result.graph.written(routes.cost)
    for words, answer, at in (("Route", route, cut_left(rect, rect.w - 84, gap=10)), (name, figure, rect)):
        left = paper.write(at.x, at.y + 16, words, TEXT) + 6
        paper.rule(left, at.right, at.y + 19)
        if paper.is_key and (routes.route or answer is route):
            size = next(
                (
                    size
                    for size in (TEXT, 9, 7)
                    if len(lines_of(answer, size, at.right - left, Font.BOLD)) == 1
                ),
                5,
            )
            for row, line in enumerate(reversed(lines_of(answer, size, at.right - left, Font.BOLD))):
                paper.write(left, at.y + 16 - row * size, line, size, Font.BOLD)


def _note(result: Snapshot, routes: Routes) -> str:
    if routes.count and routes.count > 1:
        cost = ", with its own cost" * result.scene.has_costs
        return f"Any of the {routes.count} routes of {routes.moves} moves is right{cost}."
    return estimate_warning(result.scene, result.search)


def draw_graph_exercise(paper: Paper, rect: Rect, number: int, result: Snapshot) -> None:
    scene, routes = result.scene, Routes(result).finish()
    heading = f"Trace the search: {result.search.label}"
    paper.write(paper.number(rect.x, rect.y, number) + 6, rect.y + 13, heading, 12, Font.BOLD)
    cut_top(rect, paper.paragraph(rect.x, rect.right, rect.y + 34, instructions(result), 10) - rect.y)
    note = cut_bottom(rect, 20)
    if paper.is_key:
        paper.write(note.x, note.y + 11, _note(result, routes), 9)
    if scene.end:
        _draw_answers(paper, cut_bottom(rect, 24, gap=4), result, routes)
    if rect.h > 0.8 * rect.w:  # it has the page to itself
        room = cut_top(
            rect, max(0.45 * rect.h, rect.h - TALLEST_ROW * (result.graph.open_count + 2) - 90), GAP / 2
        )
        room.h = min(room.h, 0.75 * room.w)
    else:
        room = cut_left(rect, 0.47 * rect.w, gap=GAP / 2)
    paper.graph(room, Picture(scene, route=routes.route if paper.is_key else None))
    _draw_table(paper, rect, result)
