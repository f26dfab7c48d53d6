"""The limits of the commands' own input, from both sides."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from explorer.cli import main
from tests.formats.samples import CORNERS, lesson_text, scene_text

ANSWER = "print(input() and 0)"


def saved(name, text):
    Path(name).write_bytes(text.encode())
    return name


def printing(count):
    scene = saved("a.json", scene_text(size=3, start="a1", end="b3"))
    return ["worksheet", "out.pdf", "--kinds=route", "--from", *[scene] * count]


def long_route(moves):
    """Three corridors, the last of which is as long as it needs to be."""
    rows = ["." * 26, "#" * 25 + ".", "." * 26, "." + "#" * 25, "." * 26]
    scene = scene_text(version=2, size="26x5", piece="step", map=rows, start=[0, 4], end=[moves - 54, 0])
    return ["worksheet", "out.pdf", "--kinds=route", "--from", saved("a.json", scene)]


def scene_file(size):
    saved("a.json", scene_text(**CORNERS).ljust(size))
    return ["export", "out.html", saved("a.toml", lesson_text({"scene": {"file": "a.json"}}, version=2))]


def game(length):
    return ["route", saved("a.pgn", '[Event "A"]' + "\n1. e4 {".ljust(length - 4) + "} e5"), "--end=c3"]


def program(size):
    return ["watch", saved("a.py", f"{ANSWER}\n".ljust(size, "#")), "--start=a1", "--end=a1", "--json"]


def grading(names):
    with ZipFile("class.zip", "a") as archive:  # the larger class only adds to the smaller
        for name in names[len(archive.infolist()) :]:
            archive.writestr(name, "")
    return ["grade", "class.zip", "--out=out", "--no-sandbox"]


def files(count):
    return grading(["a/a.ipynb", *(f"b/{number}.txt" for number in range(count - 1))])


def sources(count):
    return grading(["a/a.txt", *(f"b/{number}.h" for number in range(count))])


@pytest.mark.parametrize(
    ("command", "limit", "cause"),
    [
        (printing, 60, "up to 60 files"),
        (long_route, 60, "up to 60 moves"),
        (scene_file, 1_000_000, "limit of 1 MB"),
        (game, 300_000, "up to 300,000 characters"),
        (program, 1_000_000, "limit of 1 MB"),
        (files, 50_000, "limit of 50,000 files"),
    ],
)
def test_a_limit_is_reached_and_not_passed(command, limit, cause, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main(command(limit)) == 0, capsys.readouterr().err
    assert main(command(limit + 1)) == 2 and cause in capsys.readouterr().err


@pytest.mark.parametrize(("count", "remark"), [(200, "no program"), (201, "the limit is 200")])
def test_one_students_source_files(count, remark, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main(sources(count)) == 0
    assert remark in Path("out/grades.csv").read_text(encoding="utf-8").splitlines()[2]
