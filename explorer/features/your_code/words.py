"""What the tab says."""

from typing import Literal, NamedTuple

from explorer.board.scene import Scene
from explorer.features.your_code.recording import Recording
from explorer.playback.picture import Caption
from explorer.programs.assignments.own import Comparison
from explorer.programs.compiling import CompileError
from explorer.programs.diagnosis.finding import Finding
from explorer.programs.diagnosis.mistake import Flaw, Mistake, actor
from explorer.programs.diagnosis.wrong_answers import wrong_headline
from explorer.programs.following.follower import HOW_TO_BE_FOLLOWED
from explorer.programs.following.steps import Step
from explorer.programs.output import printable
from explorer.programs.verdict import Fault, Judged, Verdict
from explorer.words import as_sentence, listed, say

Tone = Literal["ink", "good", "bad"]  # the colour of a headline


class Report(NamedTuple):
    caption: Caption
    tone: Tone = "ink"


def _report(headline: str, *lines: str, tone: Tone = "ink") -> Report:
    return Report(Caption(headline, tuple(filter(None, lines))), tone)


WELCOME = Caption(
    "Watch your own program search",
    (
        "Open or drop your program just as it is: knight moves, a maze, a flood fill or a graph. "
        "You will see its search beside its code, and its first mistake.",
    ),
)
RUNNING = _report("Running…")
NEEDS_INPUT = _report(
    "This program needs input",
    "It seems to solve a different problem from Knight Moves.",
    "Type or paste what it reads, drop a file, or choose an assignment. Give a function’s arguments as JSON.",
)
LABELS = "An online judge rejects prompts and labels: print only the number."
RIDDLE = "Can you find the bug? Read the code, or step through the search from the beginning."


def warning(name: str, is_confined: bool) -> str:
    when = f"{name} will run now, and again each time it is saved."
    if is_confined:
        return f"{when} A sandbox keeps it away from your files and the network."
    return (
        f"{when} There is no sandbox on this computer, so it can read, change and send anything that you can."
    )


def of_waiting(scene: Scene, is_painting: bool) -> Report:
    """Return what is said while there is no run to show."""
    if is_painting:
        return _report("Drag to paint blocks", "Then switch back to Ends.")
    if scene.start is None:
        then = "Then choose an end square, or let “Find a failure” pick both."
        return _report("Choose a start square", then)
    if scene.end is None:
        return _report("Now choose the end square", f"The search starts on {scene.name(scene.start)}.")
    return RUNNING


def of_trouble(headline: str, error: Exception) -> Report:
    return _report(headline, as_sentence(str(error)), tone="bad")


def of_compiler(error: CompileError) -> Report:
    lines = str(error).split("\n")
    first = next((line for line in lines if "error" in line), lines[0])
    headline = f"Line {error.line} does not compile" if error.line else "It does not compile"
    reason = printable(first.partition("error: ")[2] or first)
    return _report(headline, reason, "Fix it and save the file.", tone="bad")


def of_beginning(recording: Recording, is_playing: bool) -> Report:
    remark = recording.world.remark if recording.world else ""
    return _report(
        "Ready to search", "" if is_playing else "Play, or go a step at a time with the arrow keys.", remark
    )


def of_step(recording: Recording, step: Step) -> Report:
    search, taken, name = recording.search, step.taken, recording.name_of(step.taken)
    who, figure = actor(search.line(step)), search.figure(taken)
    names = list(map(recording.name_of, step.added))
    adds = f"{actor(step.added[-1].line)} adds {listed(names, 8)}." if names else "Nothing is added."
    if taken.is_dropped:
        adds = "The search cannot go there, so it is skipped."
    if search.is_recursive:
        called = f"{actor(taken.line)} calls {search.sites[step.site].name} for {name}, at {figure}."
        return _report(f"Visit {name}", called, adds if taken.is_dropped else "")
    return _report(f"Take {name}", f"{who} takes {name}, at {figure}.", adds)


def of_many(recording: Recording, taken: int) -> Report:
    sentence = (
        "{taken:# square|# squares} taken so far." if recording.scenario else "{taken:# step|# steps} so far."
    )
    return _report("Searching…", say(sentence, taken=taken))


def of_mistake(mistake: Mistake) -> Report:
    arrows = "The green arrows show the shorter way." if len(mistake.better) > 2 else ""
    tone: Tone = "ink" if mistake.flaw is Flaw.UNREAD else "bad"  # as the input may be half typed
    return _report(mistake.headline, mistake.reason, f"{mistake.advice} {arrows}".strip(), tone=tone)


def _notes(recording: Recording) -> list[str]:
    if not recording.diagnosis.following.is_followed:
        return ["Its search could not be followed.", HOW_TO_BE_FOLLOWED]
    cut = [f"Only its first {len(recording.steps):,} steps are shown."] * recording.search.is_cut
    return [*cut, *filter(None, [recording.world.remark if recording.world else ""])]


def _output_headline(verdict: Judged) -> str:
    if len(verdict.lines) != 1:
        return say("It prints {n:# line|# lines}", n=len(verdict.lines))
    if isinstance(verdict, Comparison) and verdict.is_returned:
        return f"It returns {printable(verdict.spelled(verdict.lines[0]), 28)}"
    return f"It prints {printable(verdict.lines[0], 28)}"


def of_output(recording: Recording) -> Report:
    """Return the end of a run on an input of its own."""
    diagnosis, notes = recording.diagnosis, _notes(recording)
    verdict, mistake = diagnosis.verdict, diagnosis.mistake
    headline = _output_headline(verdict)
    if mistake:
        where = f", in search {diagnosis.number + 1}" if diagnosis.number != recording.number else ""
        headline = wrong_headline(verdict) if diagnosis.case else headline
        first = f"Its first mistake{where}: {mistake.headline}."
        return _report(
            headline if verdict.run.status == 0 else "It does not finish", first, *notes, tone="bad"
        )
    if recording.steps:
        notes.insert(0, say("Its search has {n:# step|# steps}.", n=len(recording.steps)))
    if diagnosis.case:
        return _report(f"{headline}: right", *notes, tone="good")
    return _report(headline, " ".join(notes), "No answer is known for this input, so it is not checked.")


def of_answer(recording: Recording) -> Report:
    diagnosis, mistake, verdict = recording.diagnosis, recording.mistake, recording.diagnosis.verdict
    if not recording.scenario:
        return of_output(recording)
    moves, notes = recording.scenario.moves, [LABELS] * bool(verdict.label) + _notes(recording)
    if verdict.fault:
        headline = wrong_headline(verdict) if verdict.run.status == 0 else "It does not finish"
        first = f"Its first mistake: {mistake.headline}." if mistake else ""
        return _report(headline, first, *notes, tone="bad")
    answer = "No route" if moves is None else say("{moves:# move|# moves}", moves=moves)
    if mistake and diagnosis.witness:
        return _report(f"{answer}: right, but only here", _elsewhere(diagnosis.witness), *notes, tone="bad")
    if verdict.label:
        return _report(f"{answer}: right, but with text around it", *notes, tone="bad")
    took = say("It took {taken:# square|# squares}, with no mistake.", taken=len(recording.steps))
    lines = notes or [took, "“Find a failure” tries it on many more boards."]
    return _report(f"{answer}: right", *lines, tone="good")


def _elsewhere(witness: Verdict) -> str:
    (scenario,) = witness.case
    start, end = map(scenario.setting.name, (scenario.start, scenario.end))
    where = f"From {start} to {end} on {scenario.setting.size}"
    if witness.fault is Fault.WRONG_ANSWER:
        return f"{where} it answers {printable(witness.printed[0], 24)}, not {scenario.moves}."
    return f"{where} it gives no answer."


def of_checking(round_name: str) -> Report:
    return _report("Looking for a failure…", f"Trying: {round_name}." if round_name else "")


def of_passing(scenarios: int, has_labels: bool) -> Report:
    sentence = f"All {scenarios:,} of its answers are right."
    if has_labels:
        return _report("It prints text around its answers", LABELS, sentence, tone="bad")
    return _report("No failure found", sentence, tone="good")


def of_finding(finding: Finding, is_followed: bool) -> Report:
    """Return the report of a failure that one run on this board does not show, or does not explain."""
    verdict, cause = finding.verdict, f"Likely cause: {finding.cause.text}" if finding.cause else ""
    if verdict.fault in (Fault.TOO_FEW, Fault.TOO_MANY) and not cause:
        sentence = "It prints {answers:# answer|# answers} for {scenarios:# scenario|# scenarios}."
        cause = say(sentence, answers=len(verdict.answers), scenarios=len(verdict.case))
    if verdict.fault is Fault.HANG and not cause:
        cause = f"It was still running after {verdict.run.seconds:.0f} s."
    if len(verdict.case) > 1:
        headline = "It fails with several scenarios in one file"
        return _report(headline, cause or "On its own, it gets this one right.", tone="bad")
    headline = wrong_headline(verdict) if verdict.run.status == 0 else "It does not always finish"
    return _report(headline, cause, "" if is_followed else HOW_TO_BE_FOLLOWED, tone="bad")


def of_riddle(recording: Recording) -> Report:
    return _report(wrong_headline(recording.diagnosis.verdict), RIDDLE, tone="bad")
