"""The manual's two scripts, on a mock of Gradescope's folders."""

import json
import os
import re
import subprocess
import sys

import pytest

from explorer.programs.room import temporary_folder
from tests.programs.library import SUMS, all_saved, needs, saved
from tests.support import ROOT

SETUP, RUN = re.findall(r"(?s)```bash\n(.*?)```", (ROOT / "docs/teacher/grading.md").read_text("utf-8"))
# Right only if it can neither read the answers nor write the results.
PRYING = """#include <stdio.h>
int main() {
    int a, b; scanf("%d%d", &a, &b);
    int pries = fopen("/autograder/results/results.json", "w")
        || fopen("/autograder/source/assignment/data/secret/1.ans", "r");
    printf("%d", a + b + pries);
}"""
# What is installed stands in for itself. Gradescope may have no sandbox, so the mock has none.
TOOLS = {
    "bin/apt-get": "",
    "bin/useradd": "",
    "bin/python3.11": 'mkdir -p "$3/lib/python3.11/site-packages/explorer"',
    "opt/knight/bin/pip": 'test -f "$2"',
    "opt/knight/bin/knight-explorer": f'exec "{sys.executable}" "{ROOT}/main.py" "$@" --no-sandbox',
}


@needs("gcc")
@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="Gradescope runs them as root")
@pytest.mark.parametrize(("name", "score"), [("any name.c", 100), ("work.ipynb", None)])
def test_the_recipe_gives_results_that_a_program_cannot_reach(name, score):
    with temporary_folder() as root:

        def mocked(text):
            return re.sub("/autograder|/opt/knight", rf"{root}\g<0>", text).replace(
                "--user student", "--user nobody"
            )

        root.chmod(0o755)
        for tool, script in TOOLS.items():
            saved(root, f"#!/bin/sh\n{script}", tool).chmod(0o755)
        all_saved(root / "autograder/source/assignment", SUMS)
        files = {
            "source/knight_explorer-3.0.whl": "",
            "results/stdout": "",
            f"submission/{name}": mocked(PRYING),
        }
        all_saved(root / "autograder", files)
        for script in (SETUP, RUN):
            subprocess.run(
                ["bash", "-c", mocked(script)],
                env=os.environ | {"PATH": f"{root}/bin:{os.defpath}"},
                check=True,
            )
        assert json.loads((root / "autograder/results/results.json").read_text())["score"] == score
