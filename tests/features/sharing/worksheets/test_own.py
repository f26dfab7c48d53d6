"""Printed sets, and questions on a teacher's own scenes, read back from the PDFs."""

import json
import re
from collections import deque

import pypdfium2 as pdfium
import pytest

from explorer.cli import main
from explorer.formats.scenes import format_scene, scene_from
from tests import oracle
from tests.features.sharing.worksheets.test_pages import PRINTABLE, Text, assert_fits, square_named, texts_of
from tests.puzzle_oracle import Reference
from tests.support import ROOT
from tests.user import User

SETS = ROOT / "assets" / "puzzles"
SCENES = {
    "blocks": {"start": "a1", "end": "h8", "blocks": ["c5"]},
    "chess": {"fen": "7N/8/8/3q4/8/8/8/8", "end": "a1", "avoid_attacks": True, "blocks": ["b1"]},
    "costs": {"size": "3x2", "piece": "step", "start": "a1", "end": "c1", "map": ["...", ".9."]},
    "stack": {"size": 4, "piece": "step", "start": "a1", "end": "b1", "search": "dfs"},
    "queen": {"size": 26, "piece": "queen", "start": "m13", "end": "z2"},
    "long": {"size": 26, "piece": "step", "start": "a1", "end": "z26"},
}


def printed(folder, *arguments):
    assert main(["worksheet", str(folder / "out.pdf"), *map(str, arguments)]) == 0
    return pdfium.PdfDocument(folder / "out.pdf"), pdfium.PdfDocument(folder / "out-key.pdf")


def words(document):
    return " ".join(" ".join(text.string for page in document for text in texts_of(page)).split())


def scene_file(folder, name):
    (folder / f"{name}.json").write_text(format_scene(scene_from(SCENES[name])))
    return folder / f"{name}.json"


def check_margins(document):
    for page in document:
        texts = texts_of(page)
        width, height = page.get_size()
        assert all(
            it.left > PRINTABLE and it.right < width - PRINTABLE and it.bottom > PRINTABLE for it in texts
        )
        long = [it for it in texts if len(it.string) > 3]
        assert not [(a, b) for at, a in enumerate(long) for b in long[:at] if a.overlaps(b)]
        assert all(it.top < height - PRINTABLE for it in texts)


@pytest.mark.parametrize(("per_page", "pages", "paper"), [(6, 3, "a4"), (12, 2, "letter")])
def test_a_set_has_its_goals_no_answers_and_no_frontiers_and_the_key_has_best_routes(
    tmp_path, per_page, pages, paper
):
    files = SETS / "6-check.json", SETS / "8-safe-captures.json"
    sheet, key = printed(tmp_path, "--from", *files, "--per-page", per_page, "--paper", paper)
    assert len(sheet) == len(key) == pages and words(sheet).count("Give check") == 8
    assert not re.search(r"(?i:frontier|layer|seed|solver)|\d moves|\b[a-h]\d", words(sheet))
    answers = re.findall(r"(\d+) moves? ([\d,]+) best ways? ((?:[a-h]\d )+)", words(key) + " ")
    puzzles = [it for file in files for it in json.loads(file.read_text(encoding="utf-8"))["puzzles"]]
    for fields, (moves, routes, route) in zip(puzzles, answers, strict=True):
        reference, squares = Reference(fields), list(map(square_named, route.split()))
        assert reference.solve() == (int(moves), int(routes)) and len(squares) == int(moves) + 1
        assert reference.is_done(reference.after(squares))
    check_margins(sheet)
    check_margins(key)


def set_file(folder, instructions, title="Ours"):
    """Its puzzles have the most conditions that one can have."""
    puzzle = {"goal": "capture-all", "fen": "4k3/1p6/8/3p4/8/8/8/1N2K3", "start": "b1", "avoid_attacks": True}
    puzzles = [puzzle | {"instruction": text} for text in instructions]
    fields = {"format": "knight-explorer puzzles", "version": 2, "title": title, "puzzles": puzzles}
    (folder / "set.json").write_text(json.dumps(fields))
    return folder / "set.json"


@pytest.mark.parametrize("per_page", [6, 12])
def test_the_longest_instructions_are_printed_whole_and_clear_of_all_else(tmp_path, per_page):
    pieces = "骑士跳吧", "Wow, look! ", "나이트를 옮겨요 ", "حرك الحصان ", "הזיזו פרש ", "क्षत्रिय चलो "
    longest = [(piece * 30)[:120].strip() for piece in pieces]
    file = set_file(tmp_path, (longest * 2)[:per_page], title="שיעור")
    for (page,) in printed(tmp_path, "--from", file, "--per-page", per_page, "--paper", "letter"):
        assert_fits(page)
        texts, ink = texts_of(page), "".join(page.get_textpage().get_text_range().split())
        assert all(ink.count("".join(text.split())) == per_page // 6 for text in longest[:3] + longest[5:])
        assert texts[0].right == pytest.approx(612 - 38, abs=3)  # the title reads leftwards
        paths = [Text("", *it.get_bounds()) for it in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])]
        boards = [it for it in paths if min(it.right - it.left, it.top - it.bottom) > 65]
        assert (
            len({round(it.left) for it in boards[::2]}) == per_page // 6 + 1 and len(boards) == 2 * per_page
        )
        assert not [text for text in texts for board in boards if text.overlaps(board) and text.string[1:]]
        for letter in "ح", "ז":  # their lines end on the right, one under another
            rights = [round(it.right / 4) for it in texts if letter in it.string]
            assert len(rights) >= 2 * per_page // 6 and max(rights) - min(rights) <= 1


def test_an_instruction_that_cannot_be_printed_is_named(tmp_path, capsys):
    assert (
        main(["worksheet", str(tmp_path / "out.pdf"), "--from", str(set_file(tmp_path, ["", "Go 🐴"]))]) == 2
    )
    assert re.search(r"puzzle 2.*its instruction has .*U\+1F434", capsys.readouterr().err)
    assert not (tmp_path / "out.pdf").exists()


def test_the_longest_rules_leave_room_to_write(tmp_path):
    costly = SCENES["chess"] | {"map": ["......3."] + ["." * 8] * 7}
    scenes = costly, {"piece": "queen", "start": "d4", "end": "h7", "blocks": ["c3"]}
    files = [tmp_path / "1.json", tmp_path / "2.json"]
    for file, fields in zip(files, scenes, strict=True):
        file.write_text(format_scene(scene_from(fields | {"search": "astar"})))
    sheet, key = printed(tmp_path, "--from", *files, "--kinds", "queue", "--paper", "letter")
    check_margins(key)
    first, second = (it for it in texts_of(sheet[0]) if it.string in ("3.", "4."))
    assert first.bottom - second.bottom > 15


def test_the_diagram_has_its_men_and_stars_where_they_belong_from_either_side(tmp_path):
    puzzle = {"start": "b1", "stars": ["c3", "g7"], "fen": "8/8/8/3q4/8/8/8/1N6", "blocks": ["h2"]}
    fields = {"format": "knight-explorer puzzles", "version": 1, "title": "Two"}
    (tmp_path / "set.json").write_text(json.dumps(fields | {"puzzles": [puzzle, puzzle | {"flipped": True}]}))
    page = printed(tmp_path, "--from", tmp_path / "set.json")[0][0]
    picture, texts = page.render(3, grayscale=True).to_numpy().squeeze(), texts_of(page)
    for is_right in (False, True):
        labels = {it.string: it.centre for it in texts if (it.left > 290) == is_right and len(it.string) == 1}
        inked = {
            file + rank
            for file in "abcdefgh"
            for rank in "12345678"
            for x, y in [(round(3 * labels[file][0]), round(3 * labels[rank][1]))]
            if picture[-y - 18 : -y + 18, x - 18 : x + 18].min() < 100
        }
        assert inked == {"b1", "c3", "g7", "d5", "h2"} and (labels["a"] > labels["h"]) == is_right


def name(square):
    return "abcdefgh"[square[0]] + str(square[1] + 1)


def test_the_queue_is_traced_as_a_plain_queue_goes(tmp_path):
    sheet, key = printed(tmp_path, "--from", scene_file(tmp_path, "blocks"), "--kinds", "queue")
    clockwise = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
    queue, seen = deque([(0, 0)]), {(0, 0), (2, 4)}
    for step in range(1, 7):
        x, y = queue.popleft()
        new = [
            it for dx, dy in clockwise if (it := (x + dx, y + dy)) not in seen and 0 <= min(it) <= max(it) < 8
        ]
        queue += new
        seen.update(new)
        assert f"{step}. {name((x, y))} adds " + " ".join(map(name, new)) in words(key)
    assert f"Next square to take {name(queue[0])}" in words(key)
    assert "Trace the queue" in words(sheet) and "b3" not in words(sheet) and len(sheet) == 1


def test_each_scene_gets_the_kinds_that_suit_it_and_they_fit_the_page(tmp_path):
    sheet, key = printed(
        tmp_path, "--from", *(scene_file(tmp_path, it) for it in SCENES), "--paper", "letter"
    )
    assert [words(sheet).count(it) for it in ("Number the layers", "shortest route", "frontiers meet")] == [
        5,
        5,
        5,
    ]
    assert f"Moves {oracle.moves(8, (0, 0), (7, 7), blocked={(2, 4)})}" in words(key)
    assert "a1 → a2 → b2 → c2 → c1 Cost 4" in words(key) and "1. a1 adds a2:1 b1:9 2. a2 adds b2:2" in words(
        key
    )
    assert "1. a1 adds a2 b1 2. b1 adds b2 c1 3. c1 adds c2 d1" in words(key) and "Trace the stack" in words(
        key
    )
    check_margins(sheet)
    check_margins(key)


def test_the_kinds_of_a_made_up_sheet_can_be_chosen(tmp_path):
    sheet = words(printed(tmp_path, "--kinds", "Route,", "queue", "--count", 4, "--level", 3)[0])
    assert (
        sheet.count("Trace the queue") == sheet.count("Find a shortest route") == 2
        and "frontier" not in sheet
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--kinds rute", "did you mean route?"),
        ("--per-page 12", "add --from"),
        ("--from costs.json --seed 3", "--seed is for generated exercises"),
        ("--from costs.json --kinds meeting", "costs.json: the kind meeting needs a board without costs"),
        ("--from missing.json", "cannot read missing.json"),
        ("--from large.txt", "large.txt: a board on paper can be up to 26 × 26, not 27 × 27"),
    ],
)
def test_what_cannot_be_printed_writes_nothing(tmp_path, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(tmp_path)
    scene_file(tmp_path, "costs")
    (tmp_path / "large.txt").write_text("1 27 0 0 5 5")
    assert main(["worksheet", "out.pdf", *options.split()]) == 2
    assert cause in capsys.readouterr().err and not list(tmp_path.glob("*.pdf"))


def test_the_window_makes_questions_on_its_scene(settings_folder):
    user = User(start="a1", end="h8")
    user.click("Export", "Questions on this scene", "Kinds: Layers", "Kinds: Meeting", "Save as", "Save")
    user.wait_for(lambda: "Saved" in user.text)
    sheet = words(pdfium.PdfDocument(settings_folder / "knight-a1-h8.pdf"))
    assert "from a1 to h8" in sheet and "Trace the queue" in sheet and "layers" not in sheet
