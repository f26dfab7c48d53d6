"""The docs' examples and links, and the wheel."""

import doctest
import os
import re
import subprocess
import sys
import zipfile

import pytest

from explorer.controls.lanes import PLACES
from explorer.documents import parse_document
from tests.support import ROOT
from tests.user import User

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_the_python_examples_run():
    failed, attempted = doctest.testfile(
        str(ROOT / "docs/reference/python.md"), module_relative=False, encoding="utf-8"
    )
    assert attempted and not failed


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/reference/commands.md",
        "docs/teacher/classes.md",
        "docs/teacher/pages.md",
        "docs/coach/club.md",
    ],
)
def test_the_commands_run(page, tmp_path):
    lines = "".join(re.findall(r"```sh\n(.*?)```", read(page), re.DOTALL)).splitlines()
    commands = [line for line in lines if "python main.py" in line and ".venv" not in line]
    assert commands
    for command in commands:
        command = command.replace("python main.py", f'"{sys.executable}" "{ROOT / "main.py"}"')
        command = command.replace(" assets/", f' "{ROOT}"/assets/')
        assert subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True).returncode == 0, command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        linked = page.parent / (target or page.name)
        assert linked.exists(), target
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in read(linked).lower(), anchor
    for path in re.findall(r"`((?:explorer|tests|assets)/[a-z_/.0-9-]*)`", read(page)):
        assert (ROOT / path).exists(), path


def test_the_readme_leads_to_every_page_and_each_picture_is_shown():
    assert [it.name for it in PAGES[1:] if it.relative_to(ROOT).as_posix() not in read("README.md")] == []
    pages = "".join(map(read, PAGES))
    assert [it.name for it in (ROOT / "docs/pictures").iterdir() if f"pictures/{it.name}" not in pages] == []


def test_the_manuals_keys_exist():
    commands = User(parse_document("1 8 0 0 7 7")).app.screen.commands()
    commands += [User(search="astar").widget("Which estimate").command]
    keys = {key for command in commands for key in command.keys} | {
        *(place.explore.keys[0] for place in PLACES),
        "Tab",
        "Enter",
        "Esc",
        "Shift",
        "Up",
        "Down",
    }
    assert (
        set(re.findall(r"`([A-Z][a-z0-9]*(?:[A-Z+][A-Za-z]*)?|[^\s`])`", read("docs/reference/window.md")))
        <= keys
    )


def test_the_wheel_runs_from_any_folder_with_its_assets(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert "knight-explorer = explorer.cli:main" in next(tmp_path.glob("site/*/entry_points.txt")).read_text()
    assert len(list(tmp_path.glob("site/explorer/assets/lessons/*.toml"))) == 10
    assert len(list(tmp_path.glob("site/explorer/assets/puzzles/*.json"))) == 10
    script = "import explorer.cli as it; print(it.__file__); it.main(['export', 'out.png', '--start', 'a1'])"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert str(tmp_path) in said and (tmp_path / "out.png").stat().st_size > 10_000
