"""Recent work in a few words: what it is, and when it was changed."""

from datetime import datetime

from explorer.app.recent.files import RecentSet
from explorer.app.recent.work import Recent
from explorer.board.pieces import KNIGHT
from explorer.board.scene import Scene
from explorer.board.square import has_names
from explorer.features.club.kept_drafts import KeptDraft
from explorer.words import say

WEEK = 7


def work_words(recent: Recent) -> tuple[str, str]:
    if isinstance(recent, KeptDraft):
        return "Unfinished puzzle", recent.title
    if isinstance(recent, RecentSet):
        title, puzzles = recent.puzzle_set.title, recent.puzzle_set.puzzles
        return title, say("{count:# puzzle|# puzzles}", count=len(puzzles))
    return "Chess position" if recent.scene.position else str(recent.scene.size), detail_words(recent.scene)


def detail_words(scene: Scene) -> str:
    """What tells it best from others on the same board, where the picture cannot."""
    if scene.piece != KNIGHT:
        return scene.piece.label
    if scene.start and scene.end and has_names(scene.size):
        return f"{scene.name(scene.start)} → {scene.name(scene.end)}"
    blocks = scene.block_count
    return say("{blocks:# block|# blocks}", blocks=blocks) if blocks else KNIGHT.label


def time_words(changed: float, now: datetime) -> str:
    """
    >>> now = datetime(2026, 3, 9, 8, 0)
    >>> [time_words(datetime(2026, 3, day, 7, 5).timestamp(), now) for day in (9, 8, 4, 2)]
    ['Today 07:05', 'Yesterday 07:05', 'Wed 07:05', '2 Mar 2026']
    """
    try:
        then = datetime.fromtimestamp(changed)
    except (OSError, OverflowError, ValueError):  # a file can carry any date
        return "Undated"
    days = (now.date() - then.date()).days
    if not 0 <= days < WEEK:
        return f"{then.day} {then:%b %Y}"
    day = {0: "Today", 1: "Yesterday"}.get(days, f"{then:%a}")
    return f"{day} {then:%H:%M}"
