"""The pictures of the pieces and the chessmen."""

from functools import cache, lru_cache

import pygame

from explorer.formats.files import asset
from explorer.ui.sprites import from_svg


@cache
def _piece_svg(name: str) -> str:
    path = asset(f"pieces/{name}.svg")
    return (path if path.exists() else asset("pieces/leaper.svg")).read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def man_sprite(name: str, size: int, white: bool = False) -> pygame.Surface:
    """The files hold black pieces. A white one swaps the two colours."""
    svg = _piece_svg(name)
    if white:
        svg = "#1d2430".join(part.replace("#1d2430", "#ffffff") for part in svg.split("#ffffff"))
    return from_svg(svg, size)
