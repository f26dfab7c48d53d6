"""Programs for other problems than the knight's, each with its input and what it truly takes."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from explorer.programs.choosing import built
from explorer.programs.exercise import diagnosed
from explorer.programs.source import read_source
from tests.programs.library import saved

BEFORE = """import atexit, collections, heapq, json, math, sys
from collections import *
from heapq import *
from math import inf
from typing import *
_taken = []
atexit.register(lambda: print(json.dumps(_taken), file=sys.stderr))
"""
CALL = """
_method = next(name for name in vars(Solution) if name not in CALLED and name[0] != "_")
getattr(Solution(), _method)(*json.load(sys.stdin))
"""


class Sample(NamedTuple):
    world: str
    text: str
    given: str

    def truth(self, folder):
        """Runs it with no probe, and with each `#take` comment made into a line that records."""
        text = BEFORE + re.sub(r"#take (.*)", r"_taken.append((\1))", self.text)
        if "class Solution" in text and not re.search(r"input\(|stdin", self.text):
            text += CALL.replace("CALLED", repr(re.findall(r"self\.(\w+)\(", text)))
        for name in re.findall(r"[\"'](\w+\.(?:txt|in))[\"']", text):
            saved(folder, self.given, name)
        command = [sys.executable, "-S", str(saved(folder, text, "marked.py"))]
        run = subprocess.run(
            command,
            input=self.given,
            capture_output=True,
            text=True,
            cwd=folder,
            env=os.environ | {"PYTHONHASHSEED": "0"},
        )
        return json.loads(run.stderr.splitlines()[-1])

    def diagnosis(self, folder):
        with built(read_source(saved(folder, self.text))) as solver:
            return diagnosed(solver, self.given, None)

    def outcome(self, folder):
        """Returns "followed", "plain graph", "not followed", or what is false."""
        diagnosis, truth = self.diagnosis(folder), self.truth(folder)
        searches = diagnosis.following.searches
        if diagnosis.mistake:
            return f"accused: {diagnosis.mistake.text}"
        if not searches:
            return "not followed"
        taken = [each.world.spelled(square) for each in searches for square in each.taken]
        taken, kinds = json.loads(json.dumps(taken)), {each.world.kind for each in searches}
        if self.world == "grid" and "graph" in kinds:
            return "plain graph"
        return "followed" if (taken, kinds) == (truth, {self.world}) else f"false: {taken} for {truth}"


def _samples(name):
    text = (Path(__file__).parent / "solutions" / name).read_text("utf-8")
    parts = re.split(r"(?m)^## (.*) \| (\w+)\n", text)
    found = {}
    for title, world, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        program, given = re.split(r"(?m)^### input\n?", body)
        found[title] = Sample(world, program, given.strip("\n") + "\n" if given.strip() else "")
    return found


ANY_PROBLEM, HELD_OUT = _samples("any_problem.txt"), _samples("held_out.txt")

if __name__ == "__main__":
    for title, samples in (("written for the tests", ANY_PROBLEM), ("held out", HELD_OUT)):
        with TemporaryDirectory() as top:
            outcomes = [each.outcome(Path(top, str(number))) for number, each in enumerate(samples.values())]
        print(title, dict(Counter(outcome.partition(":")[0] for outcome in outcomes)))
