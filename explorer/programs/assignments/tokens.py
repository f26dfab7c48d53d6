"""An output as tokens: as it stands, and without the text around its answers."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from math import isclose
from os.path import commonprefix

_DECIMAL = re.compile(r"-?[0-9]{1,300}\.[0-9]{1,300}(?:[eE][-+]?[0-9]{1,2})?")
_PLAIN_NUMBER = re.compile(rf"-?[0-9]+|{_DECIMAL.pattern}")
_NUMBER = re.compile(r"(?<![\w.#])(?:(?<![^\s,\[(])-)?[0-9]+(?:\.[0-9]+)?(?![0-9A-Za-z]|\.[0-9])")
_LABEL_ENDS = ":=?>"
_PIECE = re.compile(rf"[^{_LABEL_ENDS}]*[{_LABEL_ENDS}]+|[^{_LABEL_ENDS}]+")
MOST_CUTS = 4
DIGITS = 10  # in which two decimal numbers must agree


def plain_json(text: str) -> str:
    """One spelling for each value. What is not JSON stays as it is."""

    def number(digits: str) -> float:
        return int(value) if (value := float(digits)).is_integer() else float(f"{value:.{DIGITS}g}")

    try:
        return json.dumps(json.loads(text, parse_float=number), sort_keys=True, ensure_ascii=False)
    except (ValueError, RecursionError):
        return text.strip()


def agree(got: list[str], wanted: list[str]) -> bool:
    """Where the answer has a decimal point, its value counts: 0.50 is 0.5."""

    def is_close(ours: str, theirs: str) -> bool:
        are_numbers = _DECIMAL.fullmatch(theirs) and _PLAIN_NUMBER.fullmatch(ours)
        return bool(are_numbers) and isclose(float(ours), float(theirs), rel_tol=10**-DIGITS)

    return len(got) == len(wanted) and all(a == b or is_close(a, b) for a, b in zip(got, wanted, strict=True))


def fixed_text(outputs: list[str]) -> tuple[list[str], list[str]]:
    """What all outputs begin with, up to each line's or prompt's end, and the lines that all end with."""
    if len(set(outputs)) < 2:
        return [""], [""]
    opening, closing = commonprefix(outputs), commonprefix([output[::-1] for output in outputs])[::-1]  # noqa: RUF071
    openings = [opening[: end.end()] for end in re.finditer(f"[\n{_LABEL_ENDS}]", opening)]
    closings = [closing[end.start() :] for end in re.finditer("\n", closing)]
    return [*openings[::-1][:MOST_CUTS], ""], [*closings[:MOST_CUTS], ""]


class Vocabulary:
    """What an assignment's answers are made of, all taken together. It knows no single answer."""

    def __init__(self, answers: Iterable[str]) -> None:
        tokens = {token for answer in answers for token in answer.split()}
        self._words = {token.casefold() for token in tokens if not _PLAIN_NUMBER.fullmatch(token)}
        self._has_decimals = any(map(_DECIMAL.fullmatch, tokens))

    def is_word(self, token: str) -> bool:
        return token.casefold() in self._words

    def could_be_in_an_answer(self, token: str) -> bool:
        return self.is_word(token) or bool(_PLAIN_NUMBER.fullmatch(token))

    def prompts_in(self, outputs: Iterable[str]) -> set[str]:
        """The lines that several of a program's outputs share, and that hold no part of any answer."""
        counts = Counter(line for output in set(outputs) for line in set(output.split("\n")))
        shared = (line for line, count in counts.items() if count > 1)
        return {line for line in shared if not any(map(self.could_be_in_an_answer, self.without_text(line)))}

    def without_text(self, output: str) -> list[str]:
        """Labels go, and so do words around a number. Beside an answer's word they stay, as "not" must."""
        tokens = []
        for line in output.split("\n"):
            rest = list(self._without_labels(line))
            numbers = [number for token in rest for number in _NUMBER.findall(token)]
            if any(map(self.is_word, rest)) or (self._words and not numbers):
                tokens += rest
            else:
                tokens += numbers if self._has_decimals else [re.sub(r"\.0+$", "", it) for it in numbers]
        return tokens

    def _without_labels(self, line: str) -> Iterator[str]:
        """A label is the words up to a sign such as a colon, as in "Enter row 2:"."""
        waiting: list[str] = []
        for token in line.split():
            for piece in [token] if self.is_word(token) else _PIECE.findall(token):
                bare = piece if self.is_word(piece) else piece.rstrip(".!")
                if self.is_word(bare) or (piece[-1] not in _LABEL_ENDS and _NUMBER.search(piece)):
                    yield from (*waiting, bare)
                    waiting = []
                elif piece[-1] in _LABEL_ENDS:
                    waiting = []
                else:
                    waiting.append(piece)
        yield from waiting
