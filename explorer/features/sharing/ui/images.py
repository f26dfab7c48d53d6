"""Pictures for slides: a PNG of one position, and a GIF of a whole search."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pygame
from PIL import GifImagePlugin, Image
from pygame import FRect

from explorer.board.scene import Scene
from explorer.errors import InputError, quoted
from explorer.features.sharing.storyboard import storyboard
from explorer.formats.files import write_bytes
from explorer.playback.picture import Caption, Frame, Picture
from explorer.playback.solo import Solo
from explorer.solver.searches import Search
from explorer.trace.trace import Trace
from explorer.ui.canvas import Canvas
from explorer.ui.layout import columns, cut_bottom, cut_right, cut_top, inset
from explorer.ui.theme import DARK, LIGHT, Colour, Theme
from explorer.ui.widgets import State
from explorer.view.board import Extras, draw_board
from explorer.view.camera import Camera, Viewport
from explorer.view.caption import set_caption
from explorer.view.panes import aspect_of, code_card, frontier_card

WIDTHS = range(200, 3001)
BOARD, CAPTION, CODE = 600, 128, 480  # layout units
UNCHANGED = 255  # the GIF's transparent colour


@dataclass(frozen=True)
class Look:
    width: int = 800
    dark: bool = False
    caption: bool = True
    extras: Extras = field(default_factory=Extras)
    code: bool = False  # and the frontier
    flipped: bool = False

    def __post_init__(self) -> None:
        if self.width not in WIDTHS:
            raise InputError(
                f"the width must be {WIDTHS[0]} to {WIDTHS[-1]} pixels, not {quoted(self.width)}"
            )

    @property
    def theme(self) -> Theme:
        return DARK if self.dark else LIGHT


def render(pictures: Sequence[Picture], caption: Caption, look: Look, camera: Camera) -> Image.Image:
    """Boards side by side and the caption below them. The code is beside one board, and under two."""
    tall = BOARD if look.code or camera.zoom > 1 else 56 + (BOARD - 56) / aspect_of(pictures[0])
    page = FRect(0, 0, BOARD * len(pictures), tall + CAPTION * look.caption)
    if look.code:
        page.size = (2 * BOARD, page.h + 16) if len(pictures) == 1 else (page.w, page.h + CODE + 180)
    scale = look.width / page.w
    surface = pygame.Surface((look.width, round(page.h * scale)), depth=32)
    canvas = Canvas(surface, scale, look.theme)
    canvas.clear(canvas.theme.card)
    beside = cut_right(page, BOARD) if look.code and len(pictures) == 1 else None
    if look.caption:
        canvas.prose(
            set_caption(caption, result_size=40), inset(cut_bottom(page, CAPTION), 40, 4).move(0, -6)
        )
    for picture, area in zip(pictures, columns(page, len(pictures)), strict=True):
        board = cut_top(area, tall)
        view = Viewport(FRect(board.x + 8, 20, BOARD - 28, tall - 28), scale, picture.scene.size, camera)
        draw_board(canvas, view, picture, look.extras)
        if look.code:
            rect = inset(beside, 14, 20) if beside else inset(area, 10, 8)
            for widget in frontier_card(rect, picture, 17) + code_card(rect, picture):
                widget.draw(canvas, State())
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def write_png(path: Path, image: Image.Image) -> None:
    data = BytesIO()
    image.save(data, "PNG")
    write_bytes(path, data.getvalue())


def write_gif(path: Path, scene: Scene, look: Look, search: Search | None = None) -> Iterator[float]:
    """Yield progress from 0 to 1, a frame at a time. Only the last step writes."""
    solo = Solo(Trace(scene, search))
    solo.begin(at_once=True)
    while solo.tick(0):
        yield 0.2 * solo.snapshot.reached / scene.board.open_count
    yield from write_frames(path, storyboard(solo), look)


def write_frames(path: Path, frames: list[Frame], look: Look) -> Iterator[float]:
    def draw(frame: Frame, width: int = look.width) -> Image.Image:
        return render(
            [frame.picture], frame.caption, replace(look, width=width), Camera(flipped=look.flipped)
        )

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
