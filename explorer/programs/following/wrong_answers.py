"""A wrong answer for which no step of the search has been shown to be at fault."""

from explorer.board.side import Side
from explorer.board.square import Square
from explorer.programs.following.explaining import actor
from explorer.programs.following.landmarks import Landmarks
from explorer.programs.following.mistake import Flaw, Mistake
from explorer.programs.following.steps import Steps
from explorer.programs.following.suspicions import Truth
from explorer.programs.following.witness import ONE_JUMP, TRIAL, Witness
from explorer.programs.harmless import harmless
from explorer.programs.verdict import Verdict
from explorer.words import say


def wrong_headline(verdict: Verdict) -> str:
    (scenario,) = verdict.case
    if len(verdict.answers) != 1:
        return say("It prints {lines:# line|# lines}, not one answer", lines=len(verdict.lines))
    given, moves = harmless(verdict.given(0), 24), scenario.moves
    if moves is None:
        return f"It answers {given}, but there is no route"
    if (verdict.answers[0] or 0) > moves:
        return say("It answers {given}, but {moves:# move|# moves} will do", given=given, moves=moves)
    return say("It answers {given}, but it takes {moves:# move|# moves}", given=given, moves=moves)


def _lengths_found(search: Steps, truth: Truth) -> set[int]:
    """Of the routes that the search holds when it stops, counting the jumps from the square in its hand."""
    depths: dict[Side, dict[Square, int]] = {side: {origin: 0} for side, origin in truth.origins.items()}
    for entry in search.entries:
        depths[entry.side].setdefault(entry.square, entry.depth)
    ours, theirs = depths.values()
    lengths = {ours[square] + theirs[square] for square in ours.keys() & theirs.keys()}
    for last in (step.taken for step in search.steps[-1:]):
        other = depths[last.side.other]
        lengths |= {last.depth + 1 + other[to] for to in truth.moves_from(last.square) if to in other}
    return lengths


def swapped_end(verdict: Verdict, witness: Witness) -> Mistake | None:
    """If this end and its mirror image each get the other's answer."""
    (scenario,) = verdict.case
    mirrored = scenario.between(scenario.start, (scenario.end[1], scenario.end[0]))
    if (
        scenario.ground
        or verdict.answers != [mirrored.moves]
        or witness.judge(mirrored).answers != [scenario.moves]
    ):
        return None
    end, other = map(scenario.setting.name, (scenario.end, mirrored.end))
    reason = f"That is the answer for {other}, which is {end} with x and y swapped."
    return Mistake(Flaw.SWAPPED, wrong_headline(verdict), reason, "Read both squares in the same order.")


def _never_varies(verdict: Verdict, witness: Witness) -> bool:
    return all(witness.judge(scenario).lines == verdict.lines for scenario in (TRIAL, ONE_JUMP))


def wrong_count(
    verdict: Verdict, search: Steps, truth: Truth, landmarks: Landmarks, witness: Witness
) -> Mistake | None:
    """If the search has found all that a right one would."""
    (scenario,), line, headline = verdict.case, search.result_line, wrong_headline(verdict)
    end, who = scenario.setting.name(scenario.end), actor(search.result_line)
    if len(verdict.answers) != 1:
        reason = "One scenario needs one line, with the number of moves."
        return Mistake(Flaw.OUTPUT, headline, reason, "Notes can go to standard error.", line=line)
    (answer,), is_off_by_one = verdict.answers, bool(witness.slip)
    lengths = _lengths_found(search, truth)
    if scenario.moves in lengths and len(search.steps) > 1 and _never_varies(verdict, witness):
        test = landmarks.end_test(search.steps[0].line)
        reason = f"The search reaches {end}, but other ends get this very same answer."
        advice = "Look at the test for the end, and at how the answer gets to the output."
        if test and any(step.taken.square == scenario.end for step in search.steps[:-1]):
            advice = f"The test on line {test} does not notice the end. Does it compare a list with a tuple?"
        else:
            test = 0
        return Mistake(Flaw.MISSES_THE_END, headline, reason, advice, line=test or line)
    if scenario.moves == 0 and not witness.judge(TRIAL).fault:
        reason = f"{who} must give 0 where the start is the end."
        return Mistake(
            Flaw.START_IS_END, headline, reason, "Test for the end before the first jump.", line=line
        )
    if scenario.moves is None:
        reason = f"{who} must return None when the frontier runs empty."
        return Mistake(Flaw.NO_ROUTE, headline, reason, line=line)
    is_elsewhere = not is_off_by_one and stops_elsewhere(verdict, search, truth, landmarks)
    if scenario.moves not in lengths or answer in lengths or is_elsewhere:
        return None
    found = say(
        "The search is right: it reaches {end} in {moves:# move|# moves}.", end=end, moves=scenario.moves
    )
    name, rising = landmarks.counter(line)
    if answer is None:
        advice = f"{who} does not give that number."
    elif is_off_by_one:
        advice = f"{who} gives a count that is off by one. The start has depth 0, and each jump adds 1."
    elif rising:
        advice, line = f"Line {rising} raises {name}, which must rise once a layer and no more often.", rising
    else:
        advice = f"{who} gives another number. A square’s depth is its parent’s depth + 1."
    return Mistake(Flaw.MISCOUNT, headline, found, advice, line=line)


def stops_elsewhere(verdict: Verdict, search: Steps, truth: Truth, landmarks: Landmarks) -> bool:
    """Whether it breaks its search off at another square than the end, and answers with that one's depth."""
    if not (verdict.fault and search.steps) or search.is_cut or len(search.names) > 1:
        return False
    last = search.steps[-1]
    is_elsewhere = (
        truth.board.is_open(last.taken.square) and last.taken.square != truth.origins[last.taken.side.other]
    )
    has_broken_off = landmarks.is_in_the_loop(search.result_line, last.line) or not all(
        it.taken_at for it in search.entries
    )
    return is_elsewhere and has_broken_off and verdict.answers == [last.taken.depth]


def unexplained(verdict: Verdict, search: Steps, truth: Truth, landmarks: Landmarks) -> Mistake:
    line, lengths = search.result_line, _lengths_found(search, truth)
    way = tuple(truth.way(Side.START, truth.scenario.end))
    if len(search.names) > 1 and verdict.answers[0] in lengths:
        reason = f"{actor(line)} stops where the two sides first touch."
        advice = "A shorter route may touch later in the same layer: finish it, and take the best."
        return Mistake(Flaw.STOPS_EARLY, wrong_headline(verdict), reason, advice, line=line, better=way)
    if stops_elsewhere(verdict, search, truth, landmarks):
        name, test = (
            truth.scenario.setting.name(search.steps[-1].taken.square),
            landmarks.end_test(search.steps[-1].line),
        )
        reason = f"{actor(line)} answers at {name}, which is not the end."
        advice = f"Look at the test for the end on line {test}." if test else ""
        return Mistake(
            Flaw.STOPS_EARLY, wrong_headline(verdict), reason, advice, line=test or line, better=way
        )
    reason = "No single step of its search is to blame."
    return Mistake(Flaw.UNKNOWN, wrong_headline(verdict), reason, line=line, better=way)
