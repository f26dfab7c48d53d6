"""What a live page carries, and how its runtime is fetched."""

import json
import os
import re
import shutil
import zlib
from base64 import b64decode
from collections import defaultdict

import pytest

from explorer.cli import main
from explorer.formats.files import asset
from explorer.live.address import parse_address
from explorer.live.export import runtime as fetcher
from explorer.live.export.assignment import coding_for
from tests.browser import export
from tests.programs.library import SUM, all_saved
from tests.user import User


def unpacked(path):
    """The page's data, and each part of its runtime."""
    parts = defaultdict(str)
    for name, text in re.findall(
        r'<script type="text/plain" (?:id|data-part)="(\w+)">([^<]*)', path.read_text("utf-8")
    ):
        parts[name] += text
    return {name: zlib.decompress(b64decode(text)) for name, text in parts.items()}


def test_its_size_and_its_policy(live_page):
    assert live_page.stat().st_size < 15_000_000
    assert len(unpacked(live_page)["worker"]) * 4 / 3 < 2_000_000
    policy = re.search(r'content="(default-src[^"]*)"', live_page.read_text("utf-8"))[1]
    assert "default-src 'none'" in policy and not re.search(r"http|'self'|'unsafe-eval'|connect", policy)


def test_a_recorded_page_has_none_of_it(tmp_path):
    text = export(tmp_path / "page.html", "--start=a1", "--end=h8").read_text("utf-8")
    assert len(text) < 80_000 and not re.search("Worker|wasm|blob:", text)


def test_an_assignment_leaves_its_secrets_behind(runtime, tmp_path):
    files = {
        "assignment.toml": 'version = 1\ntitle = "</title> & sums"',
        "statement.md": "# Sums\nAdd <script>x</script> and [see](http://localhost/y).\n\n1. `a`"
        "<!-- a_note\n\nto oneself -->",
        "solution.py": f"{SUM}# the_solutions_own_words",
        "accept.py": "def accept(given, expected, got):\n    return True  # the_tests_own_words",
        "starter.py": "# begin here",
        "data/sample/1.in": "1200 34",
        "data/secret/big/hidden_name.in": "91827364 5",
    }
    page = export(tmp_path / "page.html", "--live", "--assignment", all_saved(tmp_path / "task", files))
    parts = unpacked(page)
    everything = b"".join(parts.values()) + page.read_bytes()
    for secret in (
        b"the_solutions_own_words",
        b"the_tests_own_words",
        b"91827364",
        b"91827369",
        b"hidden_name",
        b"a_note",
    ):
        assert secret not in everything
    for solution in (*asset("assignments").glob("*/solution.py"), asset("programs/long_way.py")):
        assert solution.read_bytes()[:60] not in everything
    data = json.loads(parts["data"])
    assert data["setup"]["assignment"]["samples"] == [["data/sample/1.in", "1200 34\n", "1234\n"]]
    assert [program["text"] for program in data["programs"]] == ["# begin here"]
    assert data["statement"] == [
        ["h2", "Sums"],
        ["p", "Add <script>x</script> and ", "see", " (http://localhost/y)", "."],
        ["ol", ["li", ["p", ["code", "a"]]]],
    ]
    assert "<title>&lt;/title&gt; &amp; sums</title>" in page.read_text("utf-8")


def test_assignments_of_one_name_keep_their_code_apart_and_a_mended_one_keeps_it(tmp_path):
    def key(term, sample, statement=""):
        files = {"data/sample/1.in": sample, "data/sample/1.ans": "1", "statement.md": statement}
        return coding_for(str(all_saved(tmp_path / term / "week3", files))).key

    assert key("autumn", "1") == key("mended", "1", "Add.") != key("spring", "2")


@pytest.mark.parametrize("name", ["maze", "islands", "cheapest-route", "knight-moves", "knight-function"])
def test_each_ready_assignment_has_a_statement_and_only_its_starter(name):
    coding = coding_for(name)
    assert coding.statement and ["Your part" in program["text"] for program in coding.programs] == [True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("out.png --live", "--live is for a page"),
        ("out.html --assignment maze", "add --live"),
        ("out.html --live lesson-2", "a live page opens on a scene"),
        ("out.html --live puzzles-1", "a live page opens on a scene"),
        ("out.html --live --size 301", "up to 300 × 300"),
        ("out.html --live --assignment nowhere", "there is no folder nowhere"),
        ("out.html --live --assignment secret", "it has no samples"),
    ],
)
def test_what_is_refused(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    all_saved(tmp_path / "secret", {"1.in": "1", "1.ans": "1"})
    assert main(["export", *arguments.split()]) == 2
    assert message in capsys.readouterr().err and not list(tmp_path.glob("out*"))


def test_the_window_exports_its_race_with_an_assignment(runtime, tmp_path):
    user = User(start="a1", end="h8")
    user.click("Compare", "Export", "The explorer itself, for any browser (HTML)…")
    user.check_layout()
    user.click("Next…")
    user.type(str(tmp_path / "race.html"))
    user.press("Enter")
    user.wait_for((tmp_path / "race.html").exists)
    opening = parse_address(json.loads(unpacked(tmp_path / "race.html")["data"])["setup"]["address"])
    assert (opening.scene, opening.tab) == (user.scene, "compare")
    user.click("Export", "The explorer itself, for any browser (HTML)…", "Assignment: Islands", "Next…")
    user.type(str(tmp_path / "task.html"))
    user.press("Enter")
    user.wait_for((tmp_path / "task.html").exists)
    assert "island" in json.loads(unpacked(tmp_path / "task.html")["data"])["title"].lower()


@pytest.fixture
def own_npm(runtime, tmp_path, monkeypatch):
    """A cache that lacks two packages, and an npm that runs the given shell text. $1 and $2 hold them."""
    if os.name != "posix":
        pytest.skip("the stand-in for npm is a shell script")
    shutil.copytree(fetcher.cache(), tmp_path / "cache/runtime", copy_function=shutil.copyfile)
    monkeypatch.setenv("KNIGHT_EXPLORER_CACHE", str(tmp_path / "cache"))
    missing = [shutil.move(fetcher.cache() / pin.sha256, tmp_path) for pin in fetcher.pins()[1:3]]
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr("sysconfig.get_path", lambda name: str(tmp_path / "bin"))

    def install(text):
        (npm := tmp_path / "bin/npm").write_text(
            f"#!/bin/sh\nPATH=/bin:/usr/bin\nset -- {' '.join(missing)}\n{text}"
        )
        npm.chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("npm", "message"),
    [
        (None, 'needs npm to fetch its runtime: run pip install -e ".[live]"'),
        ("cp $1 .; echo npm error code ENOTFOUND >&2; exit 1", "needs a network"),
        ("cp $1 .; echo other > other.tgz", "has another hash"),
    ],
)
def test_a_fetch_that_fails_says_why_and_leaves_nothing(npm, message, own_npm, tmp_path, capsys):
    npm and own_npm(npm)
    before = sorted(fetcher.cache().iterdir())
    (tmp_path / "out.html").write_text("the old page")
    assert main(["export", str(tmp_path / "out.html"), "--live"]) == 2
    assert message in capsys.readouterr().err and sorted(fetcher.cache().iterdir()) == before
    assert (tmp_path / "out.html").read_text() == "the old page"


def test_only_what_is_missing_or_damaged_is_fetched_and_only_once(own_npm, tmp_path, capsys):
    (fetcher.cache() / fetcher.pins()[1].sha256).write_bytes(b"damaged")
    own_npm("cp $1 $2 .")
    export(tmp_path / "out.html", "--live")
    assert "Fetching" in capsys.readouterr().err and fetcher.is_kept()
    own_npm("exit 1")
    export(tmp_path / "out.html", "--live")
    assert capsys.readouterr().err == ""
