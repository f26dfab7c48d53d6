"""What Explore says before there is a search."""

from explorer.board.scene import Scene
from explorer.playback.picture import Caption


def prompt_caption(scene: Scene, painting: bool) -> Caption:
    piece = scene.piece.noun
    if painting:
        how = f"The {piece} jumps over blocks, but cannot land on one. Drag from a block to erase."
        return Caption("Drag to paint blocks", (how, "Then switch back to Ends."))
    if scene.start is None:
        then = f"Then click an end square, and watch the search find the {piece}’s fewest moves."
        return Caption("Click a start square", (then,))
    sentences = [f"The {piece} starts on {scene.name(scene.start)}."]
    if scene.position and scene.position.mover_is_white(scene.start):
        sentences.append("Click an enemy man to capture it, or another white knight to start from there.")
    elif scene.position:
        sentences.append("Click an enemy man to capture it, or another black knight to start from there.")
    return Caption("Now click the end square", (" ".join(sentences),))
