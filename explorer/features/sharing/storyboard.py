"""The frames of an animation of a whole search, and how long each one stands."""

from dataclasses import replace
from typing import NamedTuple

from explorer.playback.captions import layer_caption, route_text
from explorer.playback.pace import BEAT, STEADY
from explorer.playback.picture import Caption, Picture
from explorer.playback.solo import Solo

MOST_FRAMES = 100
SEARCH_FRAMES = 66  # the rest are for the piece's trip along the route
TWEENS, TWEEN = 5, 0.06  # frames for a layer's flight or one hop, and the seconds of each
HOLD = 4.0


class Frame(NamedTuple):
    picture: Picture
    caption: Caption
    seconds: float


def final_caption(playback: Solo) -> Caption:
    """The playback's caption, with the route once that is known."""
    caption, route = playback.caption(), playback.picture().route
    if not route or len(route) < 2:
        return caption
    return caption._replace(lines=(caption.lines[0], route_text(playback.trace.scene, route, whole=False)))


def storyboard(playback: Solo) -> list[Frame]:
    """For a playback that has been skipped to its end. A long search is thinned to MOST_FRAMES."""
    trace, last = playback.trace, Frame(playback.picture(), final_caption(playback), HOLD)
    before, count = trace.at(0), min(trace.turns, SEARCH_FRAMES)
    tweens = TWEENS if count * TWEENS <= SEARCH_FRAMES else 1
    rest = max(TWEEN, min(BEAT, STEADY / max(1, count)) - (tweens - 1) * TWEEN)
    frames = [Frame(Picture(trace.scene, before, glow=0), layer_caption(before), BEAT)]
    for number in range(1, count + 1):
        snapshot = trace.at(trace.turn_ends[round(number * trace.turns / count)])
        for tween in range(1, tweens + 1):
            arriving = before if tween < tweens else None
            picture = Picture(trace.scene, snapshot, arriving, fade=tween / tweens, glow=0)
            frames.append(Frame(picture, layer_caption(snapshot), TWEEN if arriving else rest))
        before = snapshot
    if moves := trace.moves:
        frames.append(last._replace(seconds=BEAT))
        hops = min(moves * TWEENS, MOST_FRAMES - len(frames) - 1)
        for hop in range(1, hops + 1):
            frames.append(Frame(replace(last.picture, hop=moves * hop / hops), last.caption, TWEEN))
        frames[-1] = frames[-1]._replace(seconds=BEAT)
    return [*frames, last]
