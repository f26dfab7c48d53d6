"""Marking a whole class, several students at a time."""

from collections import Counter
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from statistics import fmean
from threading import Event
from typing import NamedTuple

import psutil

from explorer.errors import InputError
from explorer.features.marking.archive import unpack
from explorer.features.marking.course_sites import Submission
from explorer.features.marking.marking import Unjudged, mark
from explorer.features.marking.marks import Marks
from explorer.features.marking.report import Report, marks_reports, run_report
from explorer.programs.assignments.assignment import AnyAssignment
from explorer.programs.output import printable
from explorer.programs.room import Terms
from explorer.programs.run import Stopped
from explorer.programs.source import Source
from explorer.view.scripts import isolated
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
        return outcome.source if (outcome := self.marks or self.unjudged) else None

    @property
    def causes(self) -> list[str]:
        return self.marks.causes if self.marks else [NOT_MARKED]

    @property
    def account(self) -> str:
        return ". ".join(filter(None, ("; ".join(self.causes), self.remark)))

    def heading(self, longest_name: int = 200) -> str:
        name = isolated(printable(self.name, longest_name))
        return f"{name}: {self.score} of 100" if self.marks else f"{name}: {NOT_MARKED}"

    def reports(self, for_the_teacher: bool = False) -> list[Report]:
        """Returns what is said of it. Only the teacher sees a secret case."""
        if self.marks:
            return marks_reports(self.marks, for_the_teacher)
        failure = self.unjudged.failure if self.unjudged else None
        run = run_report(failure, self.source, for_the_teacher) if failure else Report()
        return [run._replace(parts=(self.remark, *run.parts))]


def usual_jobs(terms: Terms) -> int:
    """Returns how many programs can each have a core and their memory."""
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
        remark = f"Knight Explorer itself failed while marking it: {error!r}"
    if submission.is_late:
        remark = f"{remark} Handed in late.".strip()
    return Grade(submission, marks, remark, unjudged)


def grade_all(
    submissions: Sequence[Submission],
    assignments: Sequence[AnyAssignment],
    terms: Terms,
    jobs: int,
    stop: Event,
) -> Generator[Grade, None, None]:
    """Yields each grade as it is done. Closing the generator ends the running programs, as `stop` does."""
    pool = ThreadPoolExecutor(jobs)
    try:
        pending = {pool.submit(grade, submission, assignments, terms, stop) for submission in submissions}
        while pending:
            # A wait with no end can sleep through Ctrl+C.
            done, pending = wait(pending, timeout=0.2, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def common_causes(grades: Sequence[Grade]) -> list[tuple[str, int]]:
    return Counter(cause for grade in grades if grade.marks for cause in grade.causes).most_common()


def looks_mismatched(grades: Sequence[Grade]) -> bool:
    """Returns whether the class was more likely set another assignment than that all have failed."""
    return len(grades) > 1 and all((grade.score or 0) < BY_LUCK for grade in grades)


def summary(grades: Sequence[Grade], total: int) -> str:
    scores = [grade.score for grade in grades if grade.score is not None]
    text = say("{marked:,} of {total:# submission|# submissions} marked", marked=len(scores), total=total)
    if not scores:
        return f"{text}."
    return f"{text}, {scores.count(100):,} with full marks. The mean is {fmean(scores):.0f} of 100."
