"""A program that is ready to be given cases."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from explorer.programs.running.process_tree import Place
from explorer.programs.running.run import HERE, Run, run_program
from explorer.programs.scenario import Case, function_text, judge_text
from explorer.programs.source import Source, Task
from explorer.programs.verdict import Verdict

DEFAULT_TIMEOUT = 15.0


@dataclass(frozen=True)
class Solver:
    command: Sequence[str]
    timeout: float  # seconds for one run
    task: Task = Task.JUDGE
    place: Place = HERE
    stop: Event | None = None
    source: Source | None = None
    script: Path | None = None  # the Python file that the command runs
    forgives_labels: bool = False

    def run(self, case: Case, first_errors: int = 0) -> Run:
        text = function_text(case) if self.task is Task.FUNCTION else judge_text(case)
        run = run_program(self.command, text, self.timeout, self.place, self.stop, first_errors)
        if self.place.folder:  # whose name would mean nothing to the user
            run = run._replace(errors=run.errors.replace(f"{self.place.folder}{os.sep}", ""))
        return run

    def judge(self, case: Case) -> Verdict:
        return Verdict(case, self.run(case), self.task, self.forgives_labels)
