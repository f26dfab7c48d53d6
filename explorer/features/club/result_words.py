"""What the coach is told beside the table of results."""

from collections.abc import Sequence

from explorer.features.club.results import Arrivals, Tally
from explorer.formats.results import MOST_STARS, FirstTry
from explorer.puzzles.records import Sheet
from explorer.words import say

HOW = (
    "Hand out a set of puzzles or a lesson as a page, with Export. At its end, each child presses "
    "“Send my result” and sends you the code.",
    "Copy the whole chat or mail thread, and press Paste. You can also drop the children’s files here.",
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


def listed(words: Sequence[str]) -> str:
    if len(words) > MOST_NAMED:
        words = [*words[: MOST_NAMED - 1], f"{len(words) - MOST_NAMED + 1} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def news(arrivals: Arrivals) -> str:
    """Return what the codes have brought."""
    count, repeats = len(arrivals.results), len(arrivals.results) - arrivals.changes
    if not arrivals.changes:
        return say("{count:# result|# results} came, with nothing new.", count=count) if count else ""
    lines = [say("{count:# result|# results} came in.", count=count)]
    if repeats:
        lines.append(f"{repeats} of them added nothing.")
    if names := arrivals.new_names:
        lines.append(say("New {count:name|names}: {names}.", count=len(names), names=listed(names)))
    return " ".join(lines)


def troubles(arrivals: Arrivals) -> list[str]:
    lines = list(arrivals.troubles)
    if names := arrivals.in_two_minds:
        lines.append(
            f"Codes from {listed(names)} disagree, as if two children had one name. "
            "If they do, delete the name here, and ask each to add a letter to it and send again."
        )
    return lines


def most_missed(sheet: Sheet, tallies: Sequence[Tally]) -> tuple[str, str]:
    """Return a heading, and the items that more children missed than got right."""
    numbers = [str(tally.item.number) for tally in tallies if tally.most_missed]
    heading = "What most got wrong" if sheet.is_lesson else "Where most lost a star"
    if all(tally.tried < 2 for tally in tallies):
        return heading, "Too few have answered to say."
    if not numbers:
        return heading, "Nothing." if sheet.is_lesson else "Nowhere."
    sentence = "{count:Step|Steps} {numbers}." if sheet.is_lesson else "{count:Puzzle|Puzzles} {numbers}."
    return heading, say(sentence, count=len(numbers), numbers=listed(numbers))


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
