"""What Explore says before there is a search."""

from explorer.board.editor import Tool
from explorer.board.scene import Scene
from explorer.playback.picture import Caption
from explorer.solver.searches import SEARCHES


def prompt_caption(scene: Scene, tool: Tool) -> Caption:
    piece = scene.piece.noun
    if tool is Tool.BLOCKS:
        how = f"The {piece} cannot pass a block. Drag from a block to erase."
        if scene.piece.leaps:
            how = f"The {piece} jumps over blocks, but cannot land on one. Drag from a block to erase."
        return Caption("Drag to paint blocks", (how, "Then switch back to Ends."))
    if tool is Tool.COSTS:
        how = "Landing on a square costs its number, or else 1. Drag from the brush’s own cost to erase."
        return Caption("Drag to paint costs", (how, "Then switch back to Ends, and try Dijkstra or A*."))
    if scene.start is None and (scene.costs or not SEARCHES[scene.search].finds_all_routes):
        return Caption(
            "Click a start square", ("Then click an end square, and watch the search find a route.",)
        )
    if scene.start is None:
        then = f"Then click an end square, and watch the search find the {piece}’s fewest moves."
        return Caption("Click a start square", (then,))
    sentences = [f"The {piece} starts on {scene.name(scene.start)}."]
    if scene.is_white:
        sentences.append("Click an enemy man to capture it, or another white knight to start from there.")
    elif scene.position:
        sentences.append("Click an enemy man to capture it, or another black knight to start from there.")
    return Caption("Now click the end square", (" ".join(sentences),))
