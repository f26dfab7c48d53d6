import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence

from explorer.cli import main
from explorer.features.sharing.storyboard import MOST_FRAMES
from explorer.view.theme import DARK, LIGHT
from tests.support import ROOT

CORNERS = ["--start", "a1", "--end", "h8"]


def export(path, *options):
    assert main(["export", str(path), *options]) == 0
    return Image.open(path)


def count(image, colour):
    return int((np.asarray(image.convert("RGB")) == colour).all(axis=2).sum())


def test_a_png_shows_the_layer_theme_and_width_asked_for(tmp_path):
    with export(tmp_path / "a.png", *CORNERS) as whole:
        assert whole.width == 800 < whole.height and count(whole, LIGHT.ink) > 10_000  # the route's discs
    options = "--layer 5 --width 400 --theme dark --no-caption"
    with export(tmp_path / "b.PNG", *CORNERS, *options.split()) as part:
        assert part.size == (400, 400) and part.getpixel((0, 0)) == DARK.card
        assert count(part, DARK.start.solid) > 5000 and not count(part, DARK.meeting)


@pytest.mark.parametrize(
    "scene", [CORNERS, ["--size=1", "--start=a1", "--end=a1"], ["--size=3", "--start=b2"]]
)
def test_a_gif_ends_on_the_result_and_holds_it(tmp_path, scene):
    with (
        export(tmp_path / "a.gif", *scene, "--width=300") as gif,
        export(tmp_path / "a.png", *scene, "--width=300") as png,
    ):
        *_, last = ImageSequence.all_frames(gif)
        assert last.info["duration"] >= 3000 and last.convert("RGB").getpixel((0, 0)) == LIGHT.card
        assert np.abs(np.asarray(last.convert("RGB"), int) - np.asarray(png)).mean() < 2


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_a_long_search_is_thinned_to_a_small_gif(tmp_path):
    path = tmp_path / "long.gif"
    script = (
        "import sys, explorer.cli; explorer.cli.main(sys.argv[1:]); print(open('/proc/self/status').read())"
    )
    command = [sys.executable, "-c", script, "export", path, "--size=300", "--start=0,0", "--end=299,299"]
    said = subprocess.check_output(command, cwd=ROOT, env={}, text=True)  # no display, and no dummy driver
    assert int(said.split("VmHWM:")[1].split()[0]) < 500_000 and path.stat().st_size < 3_000_000
    with Image.open(path) as gif:
        assert 50 < gif.n_frames <= MOST_FRAMES


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.jpg"], ".gif, .html or .zip"),
        (["a.gif"], "--start"),
        (["a.gif", *CORNERS, "--layer=1"], "for a picture"),
        (["a.png", *CORNERS, "--layer=7"], "0 to 6"),
        (["a.png", *CORNERS, "--layer=-1"], "0 to 6"),
        (["a.png", "--width=199"], "200 to 3000"),
        (["a.png", "--width=3001"], "200 to 3000"),
        (["missing/a.png"], "cannot write"),
    ],
)
def test_a_bad_request_is_explained(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["export", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_gif_gives_the_meeting_its_moment_in_its_own_colour(tmp_path):
    with export(tmp_path / "a.gif", *CORNERS, "--width=300") as gif:
        frames = [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    lit = [(abs(frame - LIGHT.meeting).max(axis=2) < 12).sum() > 3000 for frame in frames]
    assert any(lit) and not lit[0] and not lit[-1]
