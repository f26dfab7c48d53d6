"""The docs' examples and links, and the wheel."""

import doctest
import os
import re
import subprocess
import sys
import zipfile

import pytest

from explorer.app.documents import parse_document
from explorer.ui.controls.lanes import PLACES
from tests.formats.samples import scene_text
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


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, unpacked as pip would, far from the clone."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def commands_on(page):
    lines = "".join(re.findall(r"```sh\n(.*?)```", read(page), re.DOTALL)).splitlines()
    return [line for line in lines if "knight-explorer " in line]


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", list(filter(commands_on, PAGES)), ids=lambda page: page.name)
def test_the_commands_run_outside_the_clone(page, site, tmp_path):
    program = f"\"{sys.executable}\" -c 'import sys, explorer.cli; sys.exit(explorer.cli.main())'"
    (tmp_path / "corner.json").write_text(scene_text(start="a1", end="b2"))
    (tmp_path / "maze.txt").write_text("S.#\n..G\n")
    (tmp_path / "town.txt").write_text("A B 7\nB F 2\n")
    for command in commands_on(page):
        done = subprocess.run(
            command.replace("knight-explorer", program),
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(site)},
            capture_output=True,
        )
        assert done.returncode == 0, command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_command_needs_the_clone(page):
    assert not re.findall(r"python main\.py [a-z\[].*|knight-explorer .*assets/", read(page))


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


def test_the_manual_stays_short():
    assert sum(len(read(page).split()) for page in PAGES) < 22_000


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


def test_the_wheel_runs_from_any_folder_with_its_assets(site, tmp_path):
    assert (
        "knight-explorer = explorer.cli:main"
        in next(site.glob("*-3.0.dist-info/entry_points.txt")).read_text()
    )
    assert len(list(site.glob("explorer/assets/lessons/*.toml"))) == 12
    assert len(list(site.glob("explorer/assets/puzzles/*.json"))) == 10
    script = "import explorer.cli as it; print(it.__file__); it.main(['export', 'out.png', '--start', 'a1'])"
    environment = os.environ | {"PYTHONPATH": str(site)}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert str(site) in said and (tmp_path / "out.png").stat().st_size > 10_000
