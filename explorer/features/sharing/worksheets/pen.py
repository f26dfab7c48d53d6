"""A canvas with the worksheet's few ways of writing. Lengths are in points, and y points up."""

from io import BytesIO

from reportlab import rl_config
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from explorer.features.sharing.worksheets.fonts import BOLD, REGULAR, load_fonts

BLACK, WHITE = 0.0, 1.0
LEADING = 1.25

rl_config.useA85 = 0  # spelling each page out in ASCII is the slowest part of saving, and no reader needs it


class Pen(Canvas):
    def __init__(self, paper: tuple[float, float], title: str) -> None:
        load_fonts()
        self._file = BytesIO()
        super().__init__(
            self._file,
            paper,
            invariant=True,  # keeps the time of day out of the file
            initialFontName=REGULAR,  # type: ignore[arg-type]  # the stubs take it for a number
            lang="en",
        )
        self.width, self.height = paper
        self.setTitle(title)
        self.setAuthor("")
        self.setSubject("")
        self.setCreator("Knight Explorer")

    def finish(self) -> bytes:
        """The PDF of the pages so far."""
        self.save()
        return self._file.getvalue()

    def write(
        self, x: float, y: float, text: str, size: float, font: str = REGULAR, align: float = 0
    ) -> float:
        """Write a line that starts at x (`align` 0) or ends there (1), and return its right edge."""
        width = self.stringWidth(text, font, size)
        self.setFillGray(BLACK)
        self.setFont(font, size)
        self.drawString(x - align * width, y, text)
        return x + (1 - align) * width

    def stamp(
        self, x: float, y: float, text: str, size: float, font: str = BOLD, grey: float = BLACK
    ) -> None:
        """Write a short label with its middle at a point."""
        self.setFillGray(grey)
        self.setFont(font, size)
        self.drawCentredString(x, y - 0.32 * size, text)

    def paragraph(self, left: float, right: float, y: float, text: str, size: float) -> float:
        """Write wrapped text, and return the baseline after its last line."""
        for line in simpleSplit(text, REGULAR, size, right - left):
            self.write(left, y, line, size)
            y -= LEADING * size
        return y

    def rule(self, left: float, right: float, y: float) -> None:
        self.setLineWidth(0.6)
        self.line(left, y, right, y)
