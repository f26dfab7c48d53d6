"""Signs that a line has been taken wrongly, however it was spelt. Then it is refused, and not guessed at."""

import re

from explorer.errors import InputError, quoted
from explorer.formats.graphs.said import Mention, Said, is_number

_NO_NAMES = ("and", "none", "null", "nil")
_ADVICE = "Write each edge on a line of its own, as in A, B, 7"


def check_reading(said: Said) -> None:
    """A weight, a unit or a word of a sentence that has become a node, or part of one, gives itself away."""
    firsts = {mention.first for mention in said.mentions} | set(said.nodes)
    names = firsts | {mention.second for mention in said.mentions}
    is_lettered = 2 * sum(map(is_number, firsts)) < len(firsts)
    _check_glued_weights(said)
    _check_chains(said, names)
    for mention in said.mentions:
        for name in (mention.first, mention.second):
            if name not in firsts and (name.lower() in _NO_NAMES or re.match(r"\w{1,2} and ", name)):
                raise InputError(f"line {mention.line}: {quoted(name)} does not look like a node. {_ADVICE}")
        if mention.second not in firsts and _hides_a_weight(mention, names, is_lettered):
            raise InputError(
                f"line {mention.line}: {mention.second} could be a node, or a node and a weight. "
                f"{_ADVICE}, with no unit"
            )
        if mention.weight is not None and f"{mention.second} {mention.weight}" in names:
            raise InputError(
                f"line {mention.line}: {mention.weight} could be a weight, or part of a name. {_ADVICE}"
            )


def _check_glued_weights(said: Said) -> None:
    """Where the nodes are called A and B, their neighbours are not all called B7."""
    glued = [re.fullmatch(r"(\D+)[\d.]+", one.second) for one in said.mentions if one.weight is None]
    firsts = {mention.first for mention in said.mentions}
    if (
        glued
        and all(glued)
        and any(name[1] in firsts for name in glued if name)
        and "".join(firsts).isalpha()
    ):
        line, _, second, *_ = said.mentions[0]
        raise InputError(f"line {line}: {second} could be a node, or a node and a weight. {_ADVICE}")


def _check_chains(said: Said, names: set[str]) -> None:
    """Textbooks draw a node's neighbours as a linked list, A -> B -> C, with a line for every node."""
    heads: dict[int, str] = {}
    chains = [one.line for one in said.mentions if heads.setdefault(one.line, one.first) != one.first]
    if len(set(chains)) > 1 and sorted(heads.values()) == sorted(names):
        raise InputError(
            f"line {chains[0]} could be a route or a list of neighbours: write A -> B, B -> C or A: B, C"
        )


def _hides_a_weight(mention: Mention, names: set[str], is_lettered: bool) -> bool:
    name = mention.second
    if is_number(name):
        return is_lettered and mention.weight is None
    if glued := re.fullmatch(r"(\D+)-[\d.]+", name):
        return glued[1] in names
    word, space, _ = name.partition(" ")
    return bool(space) and len(word) <= 2 and (word in names or len(mention.first) == len(word) == 1)
