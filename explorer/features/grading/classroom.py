"""Marking a whole class, several students at a time."""

from collections import Counter
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from typing import NamedTuple

import psutil

from explorer.errors import InputError
from explorer.features.grading.marks import Marks, mark, uncompiled
from explorer.features.grading.submissions import Submission
from explorer.features.grading.unpacking import unpack
from explorer.programs.building import CompileError, built, temporary_folder
from explorer.programs.running.run import MAX_MEMORY
from explorer.words import as_sentence

NOT_MARKED = "not marked"


class Grade(NamedTuple):
    submission: Submission
    marks: Marks | None  # None where there was nothing to run, or nothing to run it with
    remark: str = ""

    @property
    def score(self) -> int:
        return self.marks.score if self.marks else 0

    @property
    def causes(self) -> list[str]:
        return [flaw.value for flaw in self.marks.flaws] if self.marks else [NOT_MARKED]

    @property
    def account(self) -> str:
        return ". ".join(filter(None, ("; ".join(self.causes), self.remark)))


def usual_jobs() -> int:
    """As many as can each have a core and their memory, so that none slows another down."""
    process = psutil.Process()
    allowed = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return max(1, min(allowed or 1, psutil.virtual_memory().available // MAX_MEMORY, 8))


def grade(submission: Submission, timeout: float, stop: Event) -> Grade:
    source, remark = None, ""
    try:
        with temporary_folder() as folder:
            source, remark = unpack(submission, folder)
            with built(source, timeout, stop) as solver:
                return Grade(submission, mark(solver), remark)
    except CompileError as error:
        return Grade(submission, uncompiled(source, error), remark)
    except InputError as error:
        return Grade(submission, None, as_sentence(str(error)))


def grade_all(submissions: Sequence[Submission], timeout: float, jobs: int) -> Generator[Grade, None, None]:
    """Each as it is done. Closing the generator ends the programs that are still running."""
    stop, pool = Event(), ThreadPoolExecutor(jobs)
    try:
        futures = {pool.submit(grade, it, timeout, stop): it for it in submissions}
        for future in as_completed(futures):
            if error := future.exception():  # whatever it is, it must not cost the others their marks
                yield Grade(futures[future], None, f"The checker has failed on it: {error!r}")
            else:
                yield future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def common_causes(grades: Sequence[Grade]) -> list[tuple[str, int]]:
    return Counter(cause for grade in grades for cause in grade.causes).most_common()
