"""The bar above a graph: its tools, and the fields of the node or the edge that is chosen."""

from explorer.board.editor import Tool
from explorer.board.graph_editor import GraphEditor
from explorer.board.own_graph import Edge, Vertex, plain
from explorer.formats.graphs.said import parse_name, parse_weight
from explorer.ui.field import Field
from explorer.ui.widgets import Button, Command, Widget, label
from explorer.view.rect import Rect, cut_left, cut_right
from explorer.view.text import NOTE


def drawing_keys(editor: GraphEditor) -> list[Command]:
    is_chosen = bool(editor.vertex or editor.edge)
    return [
        Command("delete", "Delete the node or edge", editor.delete, ("Delete", "Backspace"), is_chosen),
        Command("unchoose", "Let go of the node or edge", editor.choose, ("Esc",), is_chosen),
    ]


def drawing_row(editor: GraphEditor, rect: Rect, has_estimates: bool) -> list[Widget]:
    """What is typed goes straight into a field: digits are an estimate if the search has them."""
    edge, vertex, tool = editor.edge, editor.vertex, editor.editor.tool
    if not (edge or (vertex and tool is Tool.NODES)):
        hint = "Click to add a node. Drag one to move it"
        if tool is Tool.EDGES:
            hint = f"Now click the node that {vertex.name} leads to" if vertex else "Drag between two nodes"
        return [label(rect, hint, NOTE, "right")]
    delete = Button(cut_right(rect, rect.h, gap=8), drawing_keys(editor)[0], icon="bin")
    if edge:
        return [*_edge_fields(editor, edge, rect), delete]
    return [*_node_fields(editor, vertex, rect, has_estimates), delete] if vertex else []


def _begins_a_number(letter: str) -> bool:
    """A minus does too, so that it is refused and not dropped."""
    return letter.isdecimal() or letter in ".,-−"


def _edge_fields(editor: GraphEditor, edge: Edge, rect: Rect) -> list[Widget]:
    words = "One-way, the other way, or two-way"
    turn = Command("one-way", words, editor.turn, ("O",), checked=edge.is_one_way, short="One-way")
    button, place = Button(cut_right(rect, 92, gap=8), turn), cut_right(rect, 72, gap=8)
    command = Command("weight", "Weight", tip="Type the weight")
    weight = Field(place, command, plain(edge.weight), lambda text: editor.set_weight(parse_weight(text)))
    weight.takes = _begins_a_number
    return [
        label(rect, f"Type the weight of {edge.name}" if rect.w > 190 else "Weight", NOTE, "right"),
        weight,
        button,
    ]


def _node_fields(editor: GraphEditor, vertex: Vertex, rect: Rect, has_estimates: bool) -> list[Widget]:
    def set_estimate(text: str) -> None:
        editor.set_estimate(parse_weight(text.strip() or "0", "an estimate"))

    command = Command("node-estimate", "Estimate", tip="A guess at the cost from here to the end, for A*")
    estimate = Field(cut_right(rect, 60, gap=4), command, plain(vertex.estimate), set_estimate)
    labels = [label(cut_right(rect, 62, gap=6), "Estimate", NOTE, "right")]
    labels.append(label(cut_left(rect, 42, gap=4), "Name", NOTE, "right"))
    command = Command("node-name", "Name", tip="Type the name")
    name = Field(rect, command, vertex.name, lambda text: editor.rename(parse_name(text)))
    name.takes, estimate.takes = (str.isalpha, _begins_a_number) if has_estimates else (str.isalnum, None)
    return [*labels, name, estimate]
