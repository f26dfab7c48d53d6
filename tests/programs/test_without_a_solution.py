"""An assignment with only cases, as in a live page. A line is blamed only if the answer bears that out."""

import json

import pytest

from explorer.cli import main
from tests.programs.library import MAZE, all_saved, changed, saved

ROOM = "4 4\nS...\n....\n....\nE...\n"


def mistake(code, answer, tmp_path, capsys):
    folder = all_saved(tmp_path / "task", {"data/sample/1.in": ROOM, "data/sample/1.ans": answer})
    program, given = saved(tmp_path, code), folder / "data/sample/1.in"
    main(["watch", str(program), "--assignment", str(folder), "--input", str(given), "--json"])
    return json.loads(capsys.readouterr().out)["mistake"]


def test_a_stack_is_blamed_where_a_queue_would_give_the_answer(tmp_path, capsys):
    code = changed("[(1, 0), (0, 1), (-1, 0), (0, -1)]", "[(1, 0), (-1, 0), (0, -1), (0, 1)]", MAZE)
    code = changed("popleft()", "pop()", code)
    assert "pop()" in code.split("\n")[mistake(code, "3", tmp_path, capsys)["line"] - 1]


@pytest.mark.parametrize("code", [MAZE, MAZE.replace("popleft", "pop")])
def test_no_line_is_blamed_where_the_order_is_not_the_cause(code, tmp_path, capsys):
    assert not mistake(code, "100", tmp_path, capsys)["line"]
