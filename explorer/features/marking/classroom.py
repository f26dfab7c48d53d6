"""Marking a whole class, several students at a time."""

from collections import Counter
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from typing import NamedTuple

import psutil

from explorer.errors import InputError
from explorer.features.marking.archive import unpack
from explorer.features.marking.course_sites import Submission
from explorer.features.marking.marking import Unjudged, mark
from explorer.features.marking.marks import Marks
from explorer.programs.assignments.assignment import AnyAssignment
from explorer.programs.room import Terms
from explorer.programs.run import Stopped
from explorer.programs.source import Source
from explorer.words import as_sentence, say

NOT_MARKED = "not marked"
BY_LUCK = 20  # marks, which a program for another problem may earn


class Grade(NamedTuple):
    submission: Submission
    marks: Marks | None  # None if it is not marked, and then the remark says why
    remark: str = ""
    unjudged: Unjudged | None = None

    @property
    def name(self) -> str:
        return self.submission.full_name

    @property
    def score(self) -> int | None:
        return self.marks.score if self.marks else None

    @property
    def source(self) -> Source | None:
        return next((it.source for it in (self.marks, self.unjudged) if it), None)

    @property
    def causes(self) -> list[str]:
        return self.marks.causes if self.marks else [NOT_MARKED]

    @property
    def account(self) -> str:
        return ". ".join(filter(None, ("; ".join(self.causes), self.remark)))


def usual_jobs(terms: Terms) -> int:
    """As many as can each have a core and their memory."""
    process = psutil.Process()
    allowed = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return max(1, min(allowed or 1, psutil.virtual_memory().available // terms.limits.memory, 8))


def grade(submission: Submission, assignments: Sequence[AnyAssignment], terms: Terms, stop: Event) -> Grade:
    marks: Marks | None = None
    unjudged = None
    try:
        marks, remark = mark(unpack(submission.files), assignments, terms, stop)
    except InputError as error:
        remark, unjudged = as_sentence(str(error)), error if isinstance(error, Unjudged) else None
    except Stopped:
        raise
    except Exception as error:  # whatever it is, it must not cost the others their marks
        remark = f"The checker has failed on it: {error!r}"
    return Grade(
        submission, marks, f"{remark} Handed in late.".strip() if submission.is_late else remark, unjudged
    )


def grade_all(
    submissions: Sequence[Submission],
    assignments: Sequence[AnyAssignment],
    terms: Terms,
    jobs: int,
    stop: Event,
) -> Generator[Grade, None, None]:
    """Each as it is done. Closing the generator ends the programs that are still running, as `stop` does."""
    pool = ThreadPoolExecutor(jobs)
    try:
        for future in as_completed([pool.submit(grade, it, assignments, terms, stop) for it in submissions]):
            yield future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def common_causes(grades: Sequence[Grade]) -> list[tuple[str, int]]:
    return Counter(cause for grade in grades if grade.marks for cause in grade.causes).most_common()


def looks_mismatched(grades: Sequence[Grade]) -> bool:
    """Whether the class was more likely set another assignment than that all have failed."""
    return len(grades) > 1 and all((grade.score or 0) < BY_LUCK for grade in grades)


def summary(grades: Sequence[Grade], total: int) -> str:
    scores = [grade.score for grade in grades if grade.score is not None]
    text = say("{marked:,} of {total:# submission|# submissions} marked", marked=len(scores), total=total)
    mean = sum(scores) / max(1, len(scores))
    return (
        f"{text}, {scores.count(100):,} with full marks. Their mean is {mean:.0f} of 100."
        if scores
        else f"{text}."
    )
