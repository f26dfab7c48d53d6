"""Slides as files of pixels, painted as the window is: a PNG of one position, and a GIF of a search."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from explorer.board.scene import Scene
from explorer.features.sharing.slides import BOARD, Look, draw_slide, pdf_file, svg_file
from explorer.features.sharing.storyboard import storyboard
from explorer.formats.files import write_bytes
from explorer.playback.picture import Caption, Frame, Picture
from explorer.playback.solo import Solo
from explorer.solver.searches import Search
from explorer.trace.trace import Trace
from explorer.ui.fonts import RULER
from explorer.ui.painter import paint
from explorer.view.camera import Camera
from explorer.view.theme import Colour

UNCHANGED = 255  # the GIF's transparent colour


def _image(pictures: Sequence[Picture], caption: Caption, look: Look) -> Image.Image:
    shapes, size = draw_slide(pictures, caption, look, RULER)
    surface = pygame.Surface(size, depth=32)
    paint(surface, shapes)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


def png_file(pictures: Sequence[Picture], caption: Caption, look: Look) -> bytes:
    file = BytesIO()
    _image(pictures, caption, look).save(file, "PNG")
    return file.getvalue()


STILLS = {".png": png_file, ".svg": svg_file, ".pdf": pdf_file}


def write_gif(path: Path, scene: Scene, look: Look, search: Search | None = None) -> Iterator[float]:
    """Yield progress from 0 to 1, a frame at a time. Only the last step writes."""
    solo = Solo(Trace(scene, search))
    solo.begin(at_once=True)
    while solo.tick(0):
        yield 0.2 * solo.snapshot.reached / scene.graph.open_count
    yield from write_frames(path, storyboard(solo), look)


def write_frames(path: Path, frames: list[Frame], look: Look) -> Iterator[float]:
    whole = Camera(flipped=look.camera.flipped)

    def draw(frame: Frame, width: int = look.width) -> Image.Image:
        return _image([frame.picture], frame.caption, replace(look, width=width, camera=whole))

    palette = _palette(frames, draw)
    chunks, shown = [], None
    for number, frame in enumerate(frames):
        yield 0.2 + 0.8 * number / len(frames)
        image = draw(frame).quantize(palette=palette, dither=Image.Dither.NONE)
        if shown is None:
            chunks += _header(image, look.theme.card)
        chunks += _changes(shown, image, frame.seconds)
        shown = image
    write_bytes(path, b"".join([*chunks, b";"]))
    yield 1.0


def _palette(frames: list[Frame], draw: Callable[[Frame, int], Image.Image]) -> Image.Image:
    """One palette for all frames and no dithering, so that what stays put costs nothing."""
    meeting = next(frame for frame in frames if frame.picture.glow)
    shown = frames[0], frames[len(frames) // 3], meeting, frames[-1]
    samples = [np.asarray(draw(frame, BOARD)) for frame in shown]
    return Image.fromarray(np.vstack(samples)).quantize(UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=1)


def _header(first: Image.Image, background: Colour) -> list[bytes]:
    """Pillow matches colours roughly. The background must be exact, or it would show on a slide."""
    first, corner = first.copy(), 3 * int(np.asarray(first)[0, 0])
    colours = first.getpalette() or []
    first.putpalette([*colours[:corner], *background, *colours[corner + 3 :]])
    return GifImagePlugin.getheader(first, info={"loop": 0})[0]


def _changes(shown: Image.Image | None, image: Image.Image, seconds: float) -> list[bytes]:
    """A frame as GIF data. Frames are encoded as they come, so that memory holds only two."""
    pixels = np.array(image)
    if shown:
        pixels[pixels == np.asarray(shown)] = UNCHANGED
    options = {"duration": round(seconds * 1000), "transparency": UNCHANGED, "disposal": 1}
    return GifImagePlugin.getdata(Image.fromarray(pixels), (0, 0), **options)
