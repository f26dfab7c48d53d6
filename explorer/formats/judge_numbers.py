"""The numbers in a judge file, and the lines that they stand on. What they mean is left to judge.py."""

from array import array
from collections.abc import Iterator

_PUNCTUATION = ',;()[]{}"，；、､（）［］｛｝【】\u200b\u2060\ufeff'
# Not NFKC, which would turn 10² into 102. int() reads full-width digits as they are.
_PLAIN = str.maketrans(
    dict.fromkeys(_PUNCTUATION, " ")
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | dict.fromkeys("−－", "-")
    | {"_": "＿"}  # a look-alike, because int() would take 1_0 for ten
)
_PIECE_LENGTH = 1 << 16


def is_whole(word: str) -> bool:
    return word[word.startswith(("+", "-")) :].isdecimal()


class Numbers:
    """The whole numbers of a text, up to the first word that is not one or that needs over 32 bits.

    A first line with other words in it is the `title`, unless it is mostly numbers: then it is
    more likely to be data with a slip in it, and skipping it would lose scenarios.

    >>> numbers = Numbers("Test 3\\n(4, 5) six 7")
    >>> numbers.title, list(numbers.values), numbers.bad_word, numbers.line_of(1)
    ('Test 3', [4, 5], 'six', 2)
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.title, self.title_line = "", 0
        self.values = array("i")  # a list would take up to ten times the memory
        self.bad_word = ""
        self._start = 0
        self._skip_title()
        self._read()

    def lines(self) -> Iterator[tuple[int, int]]:
        """Each line that holds words, below the title: its number, and how many words it holds."""
        line, width = self.title_line or 1, 0
        for piece in self._pieces():
            *finished, unfinished = piece.split("\n")
            for part in finished:
                if width := width + len(part.split()):
                    yield line, width
                line, width = line + 1, 0
            width += len(unfinished.split())
        if width:
            yield line, width

    def line_of(self, index: int) -> int:
        """The line of the word with this index. It reads the text again, so it is for messages only."""
        line = self.title_line or 1
        for piece in self._pieces():
            words = len(piece.split())
            if index < words:
                from_the_word_on = piece.split(maxsplit=index)[-1]
                return line + piece.count("\n", 0, len(piece) - len(from_the_word_on))
            line, index = line + piece.count("\n"), index - words
        return line

    def _pieces(self) -> Iterator[str]:
        """The text with spaces for punctuation, cut between words so that few words exist at a time."""
        start = self._start
        while start < len(self.text):
            piece = self.text[start : start + _PIECE_LENGTH].translate(_PLAIN)
            if start + len(piece) < len(self.text) and not piece[-1].isspace():
                # The last word may go on. One that fills the piece is no number, wherever it ends.
                piece = piece.removesuffix(piece.rsplit(maxsplit=1)[-1]) or piece
            yield piece
            start += len(piece)

    def _skip_title(self) -> None:
        start = 0
        for piece in self._pieces():
            start += len(piece) - len(piece.lstrip())
            if not piece.isspace():
                break
        line = self.text[start : start + _PIECE_LENGTH].translate(_PLAIN).partition("\n")[0]
        words = line.split()
        whole = sum(map(is_whole, words))
        if whole < len(words) and (whole < 5 or 2 * whole <= len(words)) and len(line) < _PIECE_LENGTH:
            self._start = start + len(line)
            self.title = self.text[self.text.rfind("\n", 0, start) + 1 : self._start].strip()
            self.title_line = self.text.count("\n", 0, start) + 1

    def _read(self) -> None:
        for piece in self._pieces():
            words = piece.split()
            try:
                self.values.fromlist(list(map(int, words)))
            except (ValueError, OverflowError):
                self._read_up_to_fault(words)
                return

    def _read_up_to_fault(self, words: list[str]) -> None:
        for word in words:
            try:
                self.values.append(int(word))
            except (ValueError, OverflowError):
                self.bad_word = word.replace("＿", "_")
                return
