"""The options, the choice of exercises, the writing of the two files, and the command."""

import os
import subprocess
import sys

import pytest

from explorer.board.square import Size
from explorer.cli import main
from explorer.errors import InputError
from explorer.features.sharing.worksheets import Options, key_path, write_worksheet
from explorer.features.sharing.worksheets.exercises import versions
from explorer.features.sharing.worksheets.options import ExerciseKind
from tests import oracle
from tests.support import ROOT, run_main


def written(path, **options):
    list(write_worksheet(path, Options(**options)))
    return path.read_bytes(), key_path(path).read_bytes()


def blocks_of(scene):
    return {
        (x, y) for x in range(scene.size.width) for y in range(scene.size.height) if scene.has_block((x, y))
    }


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("seed", 0, 999_999_999), ("count", 1, 12), ("size", 5, 12), ("level", 1, 3), ("versions", 1, 30)],
)
def test_each_limit_from_both_sides(name, least, most):
    for value in (least, most):
        options = Options(**{"count": 1, name: value})
        assert [len(version) for version in versions(options)] == [options.count] * options.versions
    for value in (least - 1, most + 1, str(least), float(least), True, None, 10**5000):
        with pytest.raises(InputError, match=f"^{name} must be a whole number from {least} to {most}, not "):
            Options(**{name: value})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paper": "a3"}, "paper must be a4 or letter, not 'a3'"),
        ({"paper": []}, "paper must be a4 or letter"),
        ({"title": None}, "title must be text"),
        ({"title": " \n"}, "title must have from 1 to 120 characters, not 0"),
        ({"title": "x" * 121}, "title must have from 1 to 120 characters, not 121"),
        ({"title": "Class 🐴"}, "title has '🐴' (U+1F434)"),
        ({"title": "a\0"}, "U+0000"),
        ({"title": "a\udcff"}, "U+DCFF"),
    ],
)
def test_bad_paper_and_titles_are_refused(options, message):
    with pytest.raises(InputError) as refusal:
        Options(**options)
    assert message in str(refusal.value)


@pytest.mark.parametrize("size", range(5, 13))
@pytest.mark.parametrize(("level", "least", "most"), [(1, 3, 4), (2, 4, 5), (3, 5, 7)])
def test_exercises_are_as_hard_as_their_level(size, level, least, most):
    [version] = versions(Options(seed=size, size=size, level=level))
    assert [exercise.kind for exercise in version] == [
        ExerciseKind.LAYERS,
        ExerciseKind.ROUTE,
        ExerciseKind.MEETING,
    ] * 2
    for exercise in version:
        start, end, blocks = exercise.scene.start, exercise.scene.end, blocks_of(exercise.scene)
        assert bool(blocks) == (level > 1)
        if exercise.kind is ExerciseKind.LAYERS:
            assert max(oracle.distances(size, start, blocked=blocks).values()) >= level + 1
        else:
            moves = oracle.moves(size, start, end, blocked=blocks)
            assert least <= moves <= most
            assert level < 3 or moves > oracle.moves(size, start, end)


def test_no_answer_repeats_even_when_the_empty_board_runs_out():
    answers = []
    for version in versions(Options(size=5, count=12, versions=9)):  # 36 starts, on 25 squares
        assert len({(exercise.scene.start, exercise.scene.end) for exercise in version}) == 12
        for exercise in version:
            scene = exercise.scene
            if exercise.kind is ExerciseKind.LAYERS:
                depths = oracle.distances(5, scene.start, blocked=blocks_of(scene))
                answers.append(frozenset(item for item in depths.items() if item[1] <= 2))
            else:
                answers.append((exercise.kind, frozenset([scene.start, scene.end])))
    assert len(set(answers)) == 9 * 12


def test_running_out_of_exercises_is_reported(monkeypatch):
    monkeypatch.setattr("explorer.features.sharing.worksheets.exercises.TRIES", 0)
    with pytest.raises(InputError, match="8 × 8 board has too few different exercises"):
        next(versions(Options()))


def test_a_seed_keeps_its_exercises():
    """Teachers make a lost key again from the footer, so these may never change."""
    scenes = [exercise.scene for exercise in next(versions(Options(seed=7, count=3, level=2, versions=5)))]
    assert [(scene.start, scene.end, scene.blocks.hex()) for scene in scenes] == [
        ((4, 2), None, "180000805020"),
        ((2, 0), (3, 5), "0000100018084080"),
        ((1, 5), (7, 7), "40004084002010"),
    ]


def test_the_same_seed_gives_the_same_bytes_in_any_process(tmp_path):
    here = written(tmp_path / "here.pdf", seed=5, count=3, level=3)
    for hash_seed in "12":
        path = tmp_path / f"{hash_seed}.pdf"
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        assert run_main("worksheet", path, "--seed", 5, "--count", 3, "--level", 3, env=environment)[0] == 0
        assert (path.read_bytes(), key_path(path).read_bytes()) == here
    assert not set(here) & set(written(tmp_path / "other.pdf", seed=6, count=3, level=3))


def test_progress_rises_and_only_the_last_step_writes(tmp_path):
    steps = [
        (progress, sorted(file.name for file in tmp_path.iterdir()))
        for progress in write_worksheet(tmp_path / "week.1.pdf", Options(count=3, versions=2))
    ]
    progress, files = zip(*steps, strict=True)
    assert list(progress) == sorted(set(progress))
    assert (progress[0], progress[-1]) == (0, 1)
    assert len(steps) > 4  # one for each page at least
    assert not any(files[:-1])
    assert files[-1] == ["week.1-key.pdf", "week.1.pdf"]


def test_worksheets_do_without_pygame():
    code = "import sys, explorer.cli.worksheet; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_the_command_passes_on_every_option_and_names_both_files(tmp_path, capsys):
    options = {"seed": 9, "count": 1, "size": 6, "level": 2, "title": "T", "versions": 2, "paper": "letter"}
    path, key = tmp_path / "out.PDF", tmp_path / "out-key.pdf"
    assert main(["worksheet", str(path), *(f"--{name}={value}" for name, value in options.items())]) == 0
    assert capsys.readouterr().out == f"Worksheet: {path}\nAnswer key: {key}\n"
    assert (path.read_bytes(), key.read_bytes()) == written(tmp_path / "direct.pdf", **options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["scene.json"], "cannot write scene.json: a worksheet’s name must end in .pdf"),
        (["."], "must end in .pdf"),
        (["missing/out.pdf"], "out.pdf: no such file or directory"),
        (["out.pdf", "--size", "4"], "size must be a whole number from 5 to 12, not 4"),
    ],
)
def test_the_command_refuses_bad_input(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert main(["worksheet", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_a_key_that_cannot_be_written_leaves_the_old_sheet(tmp_path):
    (tmp_path / "out.pdf").write_bytes(b"old")
    (tmp_path / "out-key.pdf").mkdir()
    with pytest.raises(InputError, match=r"out-key\.pdf: it is a folder"):
        written(tmp_path / "out.pdf", count=1)
    assert (tmp_path / "out.pdf").read_bytes() == b"old" and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("size", [(12, 5), (5, 9)])
def test_a_rectangle_has_exercises_on_all_of_it_and_a_limit_for_each_side(tmp_path, size, capsys):
    scenes = [it.scene for it in next(versions(Options(size=Size(*size), count=12, level=2)))]
    assert {scene.size for scene in scenes} == {size}
    for scene in (scene for scene in scenes if scene.end):
        assert oracle.moves(size, scene.start, scene.end, blocked=blocks_of(scene)) in (4, 5)
    assert main(["worksheet", str(tmp_path / "a.pdf"), "--size", "{}x{}".format(*size)]) == 0
    assert main(["worksheet", str(tmp_path / "b.pdf"), "--size", "13x5"]) == 2
    assert "5 to 12" in capsys.readouterr().err
    assert sorted(it.name for it in tmp_path.glob("*.pdf")) == ["a-key.pdf", "a.pdf"]


def test_a_key_is_replaced_only_if_we_wrote_it(tmp_path, capsys):
    command, key = ["worksheet", str(tmp_path / "w.pdf"), "--count", "1"], tmp_path / "w-key.pdf"
    key.write_bytes(b"%PDF-1.4 the keys to the flat")
    assert main(command) == 2 and "w-key.pdf already exists" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [key] and key.read_bytes().endswith(b"flat")
    key.unlink()
    assert main([*command, "--title", "Урок"]) == 0
    first = key.read_bytes()
    assert main([*command, "--seed", "2"]) == 0 and key.read_bytes() != first
    key.write_bytes(first + b"1 0 obj << /Annot >>\n%%EOF\n")
    assert main(command) == 2
    assert main(["worksheet", str(key), "--count", "1"]) == 0 and main(command) == 2  # a sheet is no key
