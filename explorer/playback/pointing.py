"""What a square has to say: its jumps, its depth and its way back."""

from dataclasses import replace

from explorer.board.board import Board
from explorer.board.graph import Graph, Node, Side
from explorer.board.scene import Obstacle
from explorer.board.square import Square
from explorer.playback.picture import Fan, Landing, Picture
from explorer.trace.snapshot import Snapshot
from explorer.words import say, shortened

_OBSTACLES = {Obstacle.MAN: "a {man} stands here", Obstacle.BLOCK: "blocked", Obstacle.ATTACK: "attacked"}


def landings(graph: Graph, square: Square, side: Side = Side.START) -> list[Square]:
    """Return where one move leads, blocks included. The end's side walks a graph's edges backwards."""
    if isinstance(graph, Board):
        return graph.landings(square)
    moves = graph.moves_from if side is Side.START else graph.moves_to
    return list(map(graph.place, moves(graph.node_at(square))))


def open_landings(graph: Graph, square: Square) -> list[Square]:
    return list(filter(graph.is_open, landings(graph, square)))


def neighbours_tried(snapshot: Snapshot) -> list[Node]:
    """Return the nodes to which this step tried a move."""
    fan, graph = fan_of_step(snapshot), snapshot.graph
    return [graph.node_at(square) for square in fan.landings if graph.is_open(square)] if fan else []


def fan_from(graph: Graph, square: Square) -> Fan:
    """Return the jumps from a square, before any search."""
    kinds = {to: Landing.NEW if graph.is_open(to) else Landing.BLOCKED for to in landings(graph, square)}
    return Fan(square, Side.START, kinds)


def tries_moves(snapshot: Snapshot) -> bool:
    """Return whether this step tried its square's moves. A stale entry and the end have none tried."""
    entry = snapshot.current_entry
    is_over = entry and not snapshot.two_sided and entry.square == snapshot.scene.end
    return bool(entry and not entry.is_stale and (snapshot.search.has_layers or not is_over))


def fan_of_step(snapshot: Snapshot) -> Fan | None:
    """Return what became of each jump that this step tried."""
    square, graph, searched = snapshot.current, snapshot.graph, snapshot.sides[snapshot.side]
    if square is None:
        return None
    if not tries_moves(snapshot):
        return Fan(square, snapshot.side, {})
    kinds, added = {}, {entry.square: entry for entry in snapshot.added_entries}
    again = Landing.CHEAPER if snapshot.search.counts_costs else Landing.AGAIN
    for landing in landings(graph, square, snapshot.side):
        if landing in added:
            kinds[landing] = Landing.NEW if added[landing].earlier_depth is None else again
        elif not graph.is_open(landing):
            kinds[landing] = Landing.BLOCKED
        elif searched.depth(landing) is not None:
            kinds[landing] = Landing.REACHED
    return Fan(square, snapshot.side, kinds)


def pointed(picture: Picture, square: Square, with_jumps: bool) -> tuple[Picture, str]:
    """Return the picture with a square pointed at, and that square's label."""
    scene, snapshot = picture.scene, picture.snapshot
    notes, row = [scene.name(square)], scene.size.height - 1 - square[1]
    if picture.signs:
        notes = [f"row {row}, column {square[0]}"]
    if scene.costs and scene.board.is_open(square):
        notes.append(f"costs {scene.board.cost_at(square)}")
    if obstacle := scene.obstacle(square):
        notes.append(say(_OBSTACLES[obstacle], man=scene.man_name(square)))
    elif picture.routes and (tally := picture.routes.tallies.get(scene.board.cell(square))):
        sentence = "{count} shortest {tally:route leads|routes lead} here"
        notes.append(say(sentence, count=shortened(tally), tally=tally))
    elif snapshot:
        ways = {}
        for side, searched in snapshot.sides.items():
            if (depth := searched.depth(square)) == 0:
                notes.append("the start" if side is Side.START else "the end")
            elif depth:
                sentence = (
                    "{depth:,} so far" if snapshot.shows_costs else "{depth:# move|# moves} from {origin}"
                )
                sentence = "{depth:,} so far" if picture.signs else sentence
                notes.append(say(sentence, depth=depth, origin=snapshot.origin_name(side)))
                ways[side] = searched.pointed_way(square)
        picture = replace(picture, ways_back=ways)
    elif with_jumps:
        picture = replace(picture, fan=fan_from(scene.board, square))
    return picture, " · ".join(notes)
