"""Many pictures of one size, cut into tiles of which each is stored once.

From one step to the next most of a board stays as it is. So a picture is only a list of tile numbers, and a
page can show any step at once.
"""

from base64 import b64encode
from hashlib import sha256
from io import BytesIO

import pygame
from PIL import Image
from pygame import Rect

SHEET = 1024  # pixels a side, at most


def data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


class Tiles:
    def __init__(self, side: int, across: int, down: int, shown: Rect) -> None:
        """`shown` is the part of a picture that the page shows."""
        self.side, self.across, self.down, self.shown = side, across, down, shown
        self.surface = pygame.Surface((side * across, side * down), depth=32)  # to draw the next picture on
        self.sheets: list[str] = []
        self._in_a_row = SHEET // side
        self._numbers: dict[bytes, int] = {}  # of the tiles, by their hashes
        self._waiting: list[bytes] = []  # the tiles of the sheet that is being filled
        self._pictures: dict[tuple[int, ...], int] = {}

    def keep(self) -> int:
        """Store what is on the surface, and give that picture's number."""
        side, places = self.side, range(self.across * self.down)
        tiles = (
            self.surface.subsurface(n % self.across * side, n // self.across * side, side, side)
            for n in places
        )
        picture = tuple(self._number(pygame.image.tobytes(tile, "RGB")) for tile in tiles)
        return self._pictures.setdefault(picture, len(self._pictures))

    def _number(self, pixels: bytes) -> int:
        key = sha256(pixels).digest()
        if key not in self._numbers:
            self._numbers[key] = len(self._numbers)
            self._waiting.append(pixels)
            if len(self._waiting) == self._in_a_row**2:
                self._close_sheet()
        return self._numbers[key]

    def _close_sheet(self) -> None:
        side, rows = self.side, -(-len(self._waiting) // self._in_a_row)
        sheet, file = Image.new("RGB", (side * self._in_a_row, side * rows)), BytesIO()
        for number, pixels in enumerate(self._waiting):
            row, column = divmod(number, self._in_a_row)
            sheet.paste(Image.frombytes("RGB", (side, side), pixels), (column * side, row * side))
        sheet.save(
            file, "WEBP", lossless=True, method=1, quality=25
        )  # the effort: more would stall the window
        self.sheets.append(data_url("image/webp", file.getvalue()))
        self._waiting = []

    def finish(self) -> dict[str, object]:
        if self._waiting:
            self._close_sheet()
        return {
            "side": self.side,
            "across": self.across,
            "inARow": self._in_a_row,
            "shown": list(self.shown),
            "sheets": self.sheets,
            "pictures": list(self._pictures),
        }
