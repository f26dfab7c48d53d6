"""The coach's table: a row for each child, and a column for each set."""

from typing import NamedTuple

from explorer.formats.spreadsheet import as_csv
from explorer.puzzles.club import Club, stars_in
from explorer.puzzles.progress import MOST_STARS, Child
from explorer.puzzles.puzzle import PuzzleSet


class Score(NamedTuple):
    stars: int
    solved: int


def score_of(child: Child, puzzle_set: PuzzleSet) -> Score:
    stars = stars_in(child, puzzle_set)
    return Score(sum(stars), len(stars) - stars.count(0))


def most_stars(puzzle_set: PuzzleSet) -> int:
    return MOST_STARS * len(puzzle_set.puzzles)


def scores_as_csv(club: Club, sets: list[PuzzleSet]) -> bytes:
    headings = [
        heading
        for it in sets
        for heading in (
            f"{it.title}: stars (of {most_stars(it)})",
            f"{it.title}: solved (of {len(it.puzzles)})",
        )
    ]
    rows: list[list[str | int]] = [["name", *headings, "lessons finished", "lessons"]]
    for name in club.names:
        child = club.children[name]
        scores = [number for it in sets for number in score_of(child, it)]
        rows.append([name, *scores, len(child.lessons), " / ".join(child.lessons)])
    return as_csv(rows)
