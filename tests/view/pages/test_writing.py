"""Making a page, from the command line and from the window, and its limits. None of this needs a browser."""

import json
import re
import zlib
from base64 import b64decode

import pytest

from explorer.cli import main
from explorer.view.pages import writing
from explorer.view.pages.frames import thinned
from tests.browser import export
from tests.formats.samples import lesson_text
from tests.support import ROOT
from tests.user import User

ENDS = "--start", "a1", "--end", "h8"
LESSON, SET = ROOT / "assets/lessons/1-how-the-knight-moves.toml", ROOT / "assets/puzzles/1-first-jumps.json"


def data_of(path):
    packed = re.search(r'(?s)id="data">(.*?)</script>', path.read_text(encoding="utf-8"))[1]
    return json.loads(zlib.decompress(b64decode(packed)).partition(b"\n")[0])


def refusal(capsys, path, *arguments):
    assert main(["export", str(path), *map(str, arguments)]) == 2 and not path.exists()
    return capsys.readouterr().err


@pytest.mark.parametrize(
    ("clicks", "name", "key"),
    [
        (["a1", "h8"], "a1-h8-from-both-ends", "animations"),
        (["a1", "h8", "Compare"], "a1-h8-a-race", "animations"),
        (["Lessons", "Begin lesson 1"], "how-the-knight-moves", "steps"),
        (["Play"], "first-jumps", "puzzles"),
    ],
)
def test_the_export_menu_makes_a_page_of_what_is_on_screen(settings_folder, clicks, name, key):
    user = User()
    user.click(*clicks, "Export")
    user.click(next(it.command.label for it in user.app.layout()[-1] if it.id == "export-page"))
    user.click("Dark", "Save as", "Save")
    user.wait_for(lambda: not user.app.workspace.dialogs)
    path = settings_folder / f"{name}.html"
    assert data_of(path)[key] and 'content="dark"' in path.read_text(encoding="utf-8")
    assert "Open it in a browser" in user.text


@pytest.mark.parametrize(
    ("tab", "said"), [("1", "needs a search"), ("2", "needs a start"), ("4", "Open the lesson")]
)
def test_the_menu_says_what_is_missing(tab, said):
    user = User()
    user.press(tab, "Ctrl+E", "Up", "Up", "Enter")
    assert said in user.text and not user.app.workspace.dialogs


def test_the_same_input_gives_the_same_file_with_no_address_and_no_path_in_it(tmp_path):
    first, second = (export(tmp_path / name, SET).read_text(encoding="utf-8") for name in ("a.html", "B.HTM"))
    assert first == second and str(ROOT) not in first
    assert set(re.findall(r"https?://[\w./]+", first)) == {"http://www.w3.org/2000/svg"}


def test_a_set_is_exported_whole_unless_one_puzzle_is_asked_for(tmp_path):
    for arguments, count in (([SET], 8), ([SET, "--puzzle", 3], 1), (["--start", "a1", "--stars", "b3"], 1)):
        assert len(data_of(export(tmp_path / "set.html", *arguments))["puzzles"]) == count


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("a.html", [], "add --start and --end"),
        ("a.html", ["--start", "a1", "--compare", "bfs"], "needs a start and an end"),
        ("a.html", [*ENDS, "--layer", "2"], "are for pictures"),
        ("a.html", [LESSON, "--size", "5"], "leave out the scene options"),
        ("a.html", [SET, "--compare", "bfs"], "--compare is for a search"),
        ("a.html", ["--size", "1025", "--start", "0,0", "--end", "1,1", "--search", "dfs"], "up to 1024"),
        ("a.png", [*ENDS, "--compare", "bfs"], "--compare is for a page"),
        ("a.png", [LESSON], "exported as a page"),
        ("no/a.html", ENDS, "cannot write"),
    ],
)
def test_a_bad_request_is_explained(capsys, tmp_path, name, arguments, cause):
    assert cause in refusal(capsys, tmp_path / name, *arguments)


def test_a_question_on_the_board_needs_squares_that_can_be_tapped(capsys, tmp_path):
    def lesson(size):
        step = {"scene": {"size": size, "start": "0,0"}, "ask": "click_jumps", "question": "?"}
        (tmp_path / "own.toml").write_text(lesson_text({}, step))
        return tmp_path / "own.toml"

    assert "step 2: on a page" in refusal(capsys, tmp_path / "a.html", lesson(41))
    assert data_of(export(tmp_path / "a.html", lesson(40)))["steps"][1]["question"]["answer"] == [
        "(1, 2)",
        "(2, 1)",
    ]


def test_a_page_is_thinned_to_its_size_and_refused_beyond_the_limit(capsys, tmp_path, monkeypatch):
    options = "--size=5", "--start=a1", "--end=e5", "--search=dijkstra"
    whole = export(tmp_path / "whole.html", *options)
    monkeypatch.setattr(writing, "SMALL", whole.stat().st_size - 1)
    thin = export(tmp_path / "thin.html", *options)
    assert thin.stat().st_size <= writing.SMALL and data_of(thin)["leftOut"] > data_of(whole)["leftOut"] == 0
    assert data_of(thin)["animations"][0][-1]["caption"] == data_of(whole)["animations"][0][-1]["caption"]
    monkeypatch.setattr(writing, "MAX_BYTES", thin.stat().st_size)
    export(tmp_path / "at.html", *options)
    monkeypatch.setattr(writing, "MAX_BYTES", thin.stat().st_size - 1)
    assert "the limit is" in refusal(capsys, tmp_path / "over.html", *options)


def test_a_set_whose_tables_are_too_large_is_refused_before_any_search(capsys, tmp_path, monkeypatch):
    monkeypatch.delattr("explorer.features.club.page.Par")
    monkeypatch.delattr("explorer.puzzles.answer.Par")
    puzzle = {"size": 26, "start": "a1", "stars": [f"c{rank}" for rank in range(1, 13)]}
    fields = {"format": "knight-explorer puzzles", "version": 1, "title": "Huge", "puzzles": [puzzle] * 6}
    (tmp_path / "set.json").write_text(json.dumps(fields))
    assert "17 MB, and the limit is 15 MB" in refusal(capsys, tmp_path / "a.html", tmp_path / "set.json")


@pytest.mark.parametrize("count", [239, 240, 241, 1_000_000])
def test_thinning_keeps_the_first_steps_and_the_last(count):
    kept = thinned(range(count), 240)
    assert kept == sorted(set(kept)) and len(kept) == min(count, 240)
    assert kept[:30] == list(range(30)) and kept[-1] == count - 1
