"""A class in the window: what it is to be marked on, and the marking, which goes on in a thread."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path
from threading import Event

from explorer.errors import InputError
from explorer.features.marking.classroom import Grade, grade_all, usual_jobs
from explorer.features.marking.gradebook import Gradebook, is_gradebook, read_gradebook
from explorer.features.marking.results_folder import ResultsFolder, check_apart
from explorer.features.marking.submissions import Class, read_class
from explorer.formats.doubts import Doubt
from explorer.formats.folders import is_folder
from explorer.programs.assignments.folder import is_assignment
from explorer.programs.assignments.opening import opened
from explorer.programs.room import Terms
from explorer.programs.run import Stopped


class Desk:
    def __init__(self) -> None:
        self.handed_in: Path | None = None
        self.submissions: Class = []
        self.assignment: str | None = None  # its folder. None for the knight's
        self.gradebook: Path | None = None
        self.columns: Doubt[Gradebook] | None = None  # if the gradebook has several
        self.column: str | None = None
        self.out = Path()
        self.results: ResultsFolder | None = None
        self.notes: list[str] | None = None  # on the gradebook, once all are marked
        self._thread, self._stop = ThreadPoolExecutor(1), Event()
        self._work: Future[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    @property
    def grades(self) -> list[Grade]:
        return self.results.grades if self.results else []

    def take(self, path: Path) -> Doubt[Class] | None:
        """Takes a dropped class, assignment or gradebook. Returns any question about a class's layout."""
        if self.is_busy:
            raise InputError("a class is being marked: wait for it, or stop it, and then open this again")
        if is_folder(path) and is_assignment(path):
            self.set_assignment(path)
        elif not is_folder(path) and is_gradebook(path):
            self.set_gradebook(path)
        else:
            return self.set_class(path)
        return None

    def set_class(self, path: Path, layout: str | None = None) -> Doubt[Class] | None:
        found = read_class(path, [Path(path) for path in (self.assignment, self.gradebook) if path], layout)
        if isinstance(found, Doubt):
            return found
        if self.results:  # the gradebook was that class's
            self.gradebook = self.columns = self.column = None
        self._begin_again()
        self.handed_in, self.submissions = path, found
        # A new folder, as every week's download has the same name.
        first = f"{path.resolve().stem}-marks"
        names = chain([first], (f"{first}-{number}" for number in count(2)))
        self.out = next(out for name in names if not os.path.lexists(out := path.resolve().parent / name))
        return None

    def set_assignment(self, folder: Path | None) -> None:
        self._begin_again()
        self.assignment = str(folder) if folder else None

    def set_gradebook(self, path: Path | None, column: str | None = None) -> None:
        found = read_gradebook(path, "") if path else None
        self._begin_again()
        self.gradebook, self.column, self.columns = path, column, found if isinstance(found, Doubt) else None

    def set_out(self, folder: Path) -> None:
        self._begin_again()
        self.out = folder

    def _begin_again(self) -> None:
        self.stop()
        self.results = self.notes = None

    def start(self, wants_sandbox: bool) -> None:
        self._begin_again()
        self._stop = Event()
        self._work = self._thread.submit(self._mark, wants_sandbox)

    def _mark(self, wants_sandbox: bool) -> None:
        assert self.handed_in
        check_apart(self.out, self.handed_in)
        terms = Terms(wants_sandbox=wants_sandbox, hidden=(self.handed_in, self.out))
        with opened(self.assignment, terms, stop=self._stop) as (assignments, terms):
            title = assignments[0].title
            gradebook = read_gradebook(self.gradebook, title, self.column) if self.gradebook else None
            if isinstance(gradebook, Doubt):
                raise InputError("choose which gradebook column the marks go in")
            if gradebook:
                gradebook.check_suits(self.submissions)
            self.results = results = ResultsFolder(self.out, self.submissions, title)
            grades = grade_all(self.submissions, assignments, terms, usual_jobs(terms), self._stop)
            with closing(grades):
                for grade in grades:
                    results.add(grade)
        self.notes = results.finish(gradebook)

    def collect(self) -> None:
        """Raises InputError if the marking has ended on one."""
        if self._work and self._work.done():
            work, self._work = self._work, None
            with suppress(Stopped):
                work.result()

    def stop(self) -> None:
        """Ends the marking. The rows that are done stay."""
        self._stop.set()
        if self._work:
            self._work.exception()
            self._work = None
