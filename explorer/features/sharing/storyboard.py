"""The frames of an animation of a whole search, and how long each one stands."""

from dataclasses import replace
from functools import partial

from explorer.playback.captions import step_caption
from explorer.playback.pace import BEAT, STEADY
from explorer.playback.picture import Frame, Picture, Show
from explorer.playback.pointing import fan_of_step
from explorer.playback.results import with_route
from explorer.playback.solo import Solo

MOST_FRAMES = 100
SEARCH_FRAMES = 66  # the rest are for the piece's trip along the route
TWEENS, TWEEN = 5, 0.06  # frames for a layer's flight or one hop, and the seconds of each
HOLD = 4.0


def storyboard(solo: Solo) -> list[Frame]:
    """For a search that has been skipped to its end. A long one is thinned to MOST_FRAMES."""
    trace, result = solo.trace, solo.picture()
    last = Frame(result, with_route(solo.caption(), trace.scene, result.route), HOLD)
    if trace.scene.own_graph and trace.last_step <= SEARCH_FRAMES:
        return [*map(partial(_step_frame, solo), range(trace.last_step)), last]
    before, count = trace.at(0), min(trace.turns, SEARCH_FRAMES)
    tweens = TWEENS if count * TWEENS <= SEARCH_FRAMES else 1
    rest = max(TWEEN, min(BEAT, STEADY / max(1, count)) - (tweens - 1) * TWEEN)
    frames = [Frame(Picture(trace.scene, before, glow=0), step_caption(before, one_square=False), BEAT)]
    for number in range(1, count + 1):
        snapshot = trace.at(trace.turn_ends[round(number * trace.turns / count)])
        for tween in range(1, tweens + 1):
            arriving = before if tween < tweens else None
            picture = Picture(trace.scene, snapshot, arriving, fade=tween / tweens, glow=0)
            frames.append(
                Frame(
                    picture,
                    step_caption(snapshot, one_square=not solo.has_layers and count == trace.turns),
                    TWEEN if arriving else rest,
                )
            )
        before = snapshot
    if result.route and not trace.scene.own_graph:
        moves = len(result.route) - 1
        frames.append(Frame(solo.picture(Show.SEARCH), last.caption, 2 * BEAT))  # the meeting's moment
        frames.append(last._replace(seconds=BEAT))
        hops = min(moves * TWEENS, MOST_FRAMES - len(frames) - 1)
        for hop in range(1, hops + 1):
            frames.append(Frame(replace(last.picture, hop=moves * hop / hops), last.caption, TWEEN))
        frames[-1] = frames[-1]._replace(seconds=BEAT)
    return [*frames, last]


def _step_frame(solo: Solo, step: int) -> Frame:
    """On a graph each step stands long enough for its sums to be read."""
    snapshot = solo.trace.at(step)
    picture = Picture(solo.trace.scene, snapshot, glow=0, fan=fan_of_step(snapshot))
    return Frame(picture, step_caption(snapshot, one_square=True), HOLD * 0.6)
