"""What Compare says of a race: what was measured, whichever search that favours."""

from typing import NamedTuple

from explorer.board.editor import Tool
from explorer.board.scene import Scene
from explorer.playback.race import Lane, Race, work_of
from explorer.solver.searches import Promise
from explorer.words import say


def prompt(scene: Scene, tool: Tool) -> str:
    if tool is Tool.BLOCKS:
        return "Drag to paint blocks on either board."
    if tool is Tool.COSTS:
        return "Drag to paint costs on either board."
    if scene.start:
        return scene.say("Now choose the end square on either board.")
    return scene.say("Choose a start square on either board.")


class _Words(NamedTuple):
    running: str
    tie: str
    saving: str


_ON_A_BOARD = _Words(
    "Both reach squares at the same speed, so the one with less work finishes first.",
    "A tie: each search reached {less:# square|# squares}.",
    "“{winner}” reached {less:# square|# squares}: {share}% of the {more:,} that “{loser}” needed.",
)
_ON_A_GRAPH = _Words(
    "Both take one step at a time, so the one with less work finishes first.",
    "A tie: each search took {less:# step|# steps}.",
    "“{winner}” took {less:# step|# steps}, against {more:,} for “{loser}”.",
)


def outcome(race: Race) -> str:
    words = _ON_A_GRAPH if race.scene.own_graph else _ON_A_BOARD
    if not race.at_end:
        done = [lane for lane in race.lanes if lane.snapshot.done]
        return f"“{done[0].search.label}” has finished. The other is still going." if done else words.running
    other, last = sorted(race.lanes, key=lambda lane: lane.search.is_faulty)
    if last.search.is_faulty and not (
        race.scene.has_costs or last.search.estimator or other.search.promise is Promise.A_ROUTE
    ):
        return _verdict_on_faulty(other, last)
    winner, loser = sorted(race.lanes, key=lambda lane: work_of(lane.snapshot))
    less, more = work_of(winner.snapshot), work_of(loser.snapshot)
    if less == more:
        return say(words.tie, less=less)
    saving = say(
        words.saving,
        winner=winner.search.label,
        less=less,
        share=min(99, max(1, round(100 * less / more))),
        more=more,
        loser=loser.search.label,
    )
    if winner.is_best is False and loser.is_best:
        return " ".join((saving, "But its route is worse."))
    if loser.snapshot.two_sided and winner.search.has_layers and not winner.snapshot.two_sided:
        return " ".join(("Searching from both ends loses here.", saving))
    return saving


def _verdict_on_faulty(right: Lane, faulty: Lane) -> str:
    least, claimed = right.snapshot.moves, faulty.snapshot.moves
    if right.search.is_faulty:
        return "Both searches are faulty: choose a correct one to compare with."
    if least is None:
        sentence = "The faulty search happens to be right this time: there is no route."
    elif least == claimed:
        sentence = "The faulty search happens to be right this time: {least:# move|# moves}."
    else:
        sentence = (
            "The faulty search is wrong here: it says {claimed:# move|# moves}, but the answer is {least}."
        )
    return say(sentence, least=least, claimed=claimed)
