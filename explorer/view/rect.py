"""Rectangles, and cutting them into parts. Each cut takes its part off the rectangle that it is given."""

from dataclasses import dataclass

Point = tuple[float, float]

GAP = 14  # between cards


@dataclass(slots=True)
class Rect:
    """Its y grows downwards."""

    x: float = 0
    y: float = 0
    w: float = 0
    h: float = 0

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centerx(self) -> float:
        return self.x + self.w / 2

    @property
    def centery(self) -> float:
        return self.y + self.h / 2

    @property
    def center(self) -> Point:
        return self.centerx, self.centery

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def copy(self) -> "Rect":
        return self.move(0, 0)

    def move(self, right: float, down: float) -> "Rect":
        return Rect(self.x + right, self.y + down, self.w, self.h)

    def inflate(self, wider: float, higher: float) -> "Rect":
        return Rect(self.x - wider / 2, self.y - higher / 2, self.w + wider, self.h + higher)

    def clamp(self, frame: "Rect") -> "Rect":
        """Return it moved just far enough to lie in the frame."""
        x, y = min(self.x, frame.right - self.w), min(self.y, frame.bottom - self.h)
        return Rect(max(x, frame.x), max(y, frame.y), self.w, self.h)

    def scaled(self, scale: float) -> "Rect":
        return Rect(self.x * scale, self.y * scale, self.w * scale, self.h * scale)

    def in_pixels(self, scale: float = 1) -> "Rect":
        """Return it scaled, with its edges on whole numbers."""
        left, top = round(self.x * scale), round(self.y * scale)
        right, bottom = round(self.right * scale), round(self.bottom * scale)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))


def cut_top(rect: Rect, height: float, gap: float = 0) -> Rect:
    part = Rect(rect.x, rect.y, rect.w, height)
    rect.y, rect.h = rect.y + height + gap, max(0, rect.h - height - gap)
    return part


def cut_bottom(rect: Rect, height: float, gap: float = 0) -> Rect:
    part = Rect(rect.x, rect.bottom - height, rect.w, height)
    rect.h = max(0, rect.h - height - gap)
    return part


def cut_left(rect: Rect, width: float, gap: float = 0) -> Rect:
    part = Rect(rect.x, rect.y, width, rect.h)
    rect.x, rect.w = rect.x + width + gap, max(0, rect.w - width - gap)
    return part


def cut_right(rect: Rect, width: float, gap: float = 0) -> Rect:
    part = Rect(rect.right - width, rect.y, width, rect.h)
    rect.w = max(0, rect.w - width - gap)
    return part


def inset(rect: Rect, x: float, y: float) -> Rect:
    return rect.inflate(-2 * x, -2 * y)


def around(centre: Point, width: float, height: float) -> Rect:
    return Rect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def centred(rect: Rect, width: float, height: float) -> Rect:
    return around(rect.center, width, height)


def columns(rect: Rect, count: int, gap: float = 0) -> list[Rect]:
    width = (rect.w - gap * (count - 1)) / count
    return [Rect(rect.x + n * (width + gap), rect.y, width, rect.h) for n in range(count)]


def grid(rect: Rect, across: int, down: int, gap: float = 0) -> list[Rect]:
    """Return its parts, row by row."""
    height = (rect.h - gap * (down - 1)) / down
    rows = (Rect(rect.x, rect.y + n * (height + gap), rect.w, height) for n in range(down))
    return [cell for row in rows for cell in columns(row, across, gap)]
