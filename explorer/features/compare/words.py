"""What Compare says of a race: what was measured, whichever search that favours."""

from explorer.board.scene import Scene
from explorer.playback.race import Lane, Race
from explorer.words import say


def prompt(scene: Scene, painting: bool) -> str:
    if painting:
        return "Drag to paint blocks on either board."
    return (
        "Now click the end square on either board."
        if scene.start
        else "Click a start square on either board."
    )


def outcome(race: Race) -> str:
    if not race.at_end:
        if done := [lane for lane in race.lanes if lane.snapshot.done]:
            return f"“{done[0].search.label}” has finished. The other search is still reaching squares."
        return "One clock counts the squares reached, so the search with less work finishes first."
    if any(lane.search.is_faulty for lane in race.lanes):
        return _verdict_on_faulty(*sorted(race.lanes, key=lambda lane: lane.search.is_faulty))
    winner, loser = sorted(race.lanes, key=lambda lane: lane.snapshot.reached)
    less, more = winner.snapshot.reached, loser.snapshot.reached
    if less == more:
        return say("A tie: each search reached {less:# square|# squares}.", less=less)
    saving = say(
        "“{winner}” reached {less:# square|# squares}: {share}% of the {more:,} that “{loser}” needed.",
        winner=winner.search.label,
        less=less,
        share=min(99, max(1, round(100 * less / more))),
        more=more,
        loser=loser.search.label,
    )
    if loser.snapshot.two_sided and not winner.snapshot.two_sided:
        return " ".join(("Both ends lose here.", saving))
    return saving


def _verdict_on_faulty(right: Lane, faulty: Lane) -> str:
    least, claimed = right.snapshot.moves, faulty.snapshot.moves
    if right.search.is_faulty:
        return "Both searches are faulty: choose a right one to check against."
    if least is None:
        sentence = "The faulty search happens to be right here: no route. It is not always."
    elif least == claimed:
        sentence = "The faulty search happens to be right here: {least:# move|# moves}. It is not always."
    else:
        sentence = (
            "The faulty search is wrong here: it says {claimed:# move|# moves}, and the least is {least}."
        )
    return say(sentence, least=least, claimed=claimed)
