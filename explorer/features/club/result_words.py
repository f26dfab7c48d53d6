"""What the coach is told beside the table of results."""

from collections.abc import Container, Sequence

from explorer.features.club.results import Arrivals, DoubtfulName, Tally
from explorer.formats.results import MOST_STARS, FirstTry
from explorer.puzzles.records import Sheet
from explorer.words import listed, say

HOW = (
    "Hand out a set of puzzles or a lesson as a page, with Export. At its end, everyone presses "
    "“Send my result” and sends you the code.",
    "Copy the whole chat or mail thread, and press Paste. You can also drop their files here.",
)
NO_PROOF = "A code proves nothing against a determined child: a page holds its own answers."
ROSTER = "Add the names of the whole class. Each set and lesson then lists those who have not answered."
SPELLINGS = "Click one of the names, and join it with the other."
ALL_IN = "Nobody in this list. Add the names of any others."
MOST_NAMED = 20

_LESSON_MARKS = {
    FirstTry.RIGHT: "{count} got it right",
    FirstTry.CLOSE: "{count} came close",
    FirstTry.WRONG: "{count} got it wrong",
    FirstTry.LATE: "{count} tried after it was shown",
    FirstTry.SHOWN: "{count} asked to see the answer",
}
_PUZZLE_MARKS = {
    3: "{count} won three stars",
    2: "{count} won two stars",
    1: "{count} won one star",
    0: "{count} did not solve it",
}
_HARDEST_QUESTIONS = (
    "At least half of those who tried got each question right.",
    "Most who tried missed {count:step|steps} {numbers}.",
    "Most have not tried {count:step|steps} {numbers}.",
)
_HARDEST_PUZZLES = (
    "At least half of those who tried won three stars on each puzzle.",
    "Most who tried lost a star on {count:puzzle|puzzles} {numbers}.",
    "Most have not tried {count:puzzle|puzzles} {numbers}.",
)


def names_listed(names: Sequence[str]) -> str:
    """A class list may have "Lee, Chris", which must not read as two."""
    return listed([f"“{name}”" if "," in name else name for name in names], MOST_NAMED)


def news(arrivals: Arrivals, still_listed: Container[str]) -> str:
    """Return what the codes have brought."""
    count, repeats = len(arrivals.results), len(arrivals.results) - arrivals.changes
    if not arrivals.changes:
        return say("{count:# result|# results} came, with nothing new.", count=count) if count else ""
    lines = [say("{count:# result|# results} came in.", count=count)]
    if repeats:
        lines.append(f"{repeats} of them added nothing.")
    if names := [name for name in arrivals.new_names if name in still_listed]:
        lines.append(say("New {count:name|names}: {names}.", count=len(names), names=names_listed(names)))
    return " ".join(lines)


def question(doubt: DoubtfulName) -> tuple[str, str]:
    """Return its title and its text."""
    if doubt.is_namesake:
        return "Two results under one name", (
            f"“{doubt.name}” is a result from another device, or from a second go at the lesson. "
            "If it is the same person’s, the best of both results stays."
        )
    return "Is this a new name?", f"“{doubt.name}” has sent a result, and is not in your list yet."


def hardest(sheet: Sheet, tallies: Sequence[Tally], answered: int) -> list[str]:
    """Return what more than half missed, and what more than half did not get to."""
    if answered < 2:
        return ["Too few have answered to say."]
    missed = [str(tally.item.number) for tally in tallies if tally.most_missed]
    untried = [str(tally.item.number) for tally in tallies if 2 * tally.tried < answered]
    none, some, skipped = _HARDEST_QUESTIONS if sheet.is_lesson else _HARDEST_PUZZLES
    lines = [say(some, count=len(missed), numbers=listed(missed)) if missed else none]
    return lines + ([say(skipped, count=len(untried), numbers=listed(untried))] if untried else [])


def unknown(sheet: Sheet) -> str:
    if sheet.is_lesson:
        return "To see the question, open the lesson as it was handed out."
    return "To see the puzzle, open the set as it was handed out."


def legend(sheet: Sheet) -> str:
    if sheet.is_lesson:
        return "Each heading says how many were right at the first try, of those who tried."
    return "Each heading says how many won three stars, of those who tried."


def share(sheet: Sheet, tally: Tally) -> str:
    sentence = _LESSON_MARKS[FirstTry.RIGHT] if sheet.is_lesson else _PUZZLE_MARKS[MOST_STARS]
    return say(sentence, count=f"{tally.right} of {tally.tried}")


def how_it_went(sheet: Sheet, tally: Tally) -> list[str]:
    marks = _LESSON_MARKS.items() if sheet.is_lesson else _PUZZLE_MARKS.items()
    lines = [f"• {say(words, count=tally.marks[mark])}" for mark, words in marks if tally.marks[mark]]
    return lines or ["Nobody has tried it."]
