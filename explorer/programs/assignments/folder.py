"""Reading an assignment's folder. All that is wrong with it comes out here, before any student is run."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from explorer.errors import InputError, cause, quoted
from explorer.formats.fields import (
    Fields,
    check_keys,
    check_known,
    checked_version,
    field,
    one_line,
    parse_json,
    within,
)
from explorer.formats.files import MB, read_bytes
from explorer.formats.folders import LEFTOVERS, is_file, is_folder, natural_order
from explorer.formats.text import decode, is_plain
from explorer.formats.toml import parse_toml
from explorer.programs.assignments.assignment import Round
from explorer.programs.assignments.own import Pair, plain_json
from explorer.programs.run import Limits
from explorer.programs.source import Source, language_of, read_source, without_txt

VERSION = 1
SETTINGS, ACCEPT, SAMPLE = "assignment.toml", "accept.py", "sample"
KEYS = ("version", "title", "seconds", "file", "function", "weights")
# Of the marks. Beside weights such as 30 and 70, a group that weighs 1 has been forgotten.
LEAST_UNSTATED = 0.05
ANSWERS = (".ans", ".out")
MOST_CASES, MOST_FILES, MAX_CASE, MAX_ALL, MOST_SECONDS = 1000, 10_000, 20 * MB, 200 * MB, 600


class Description(NamedTuple):
    """An assignment as its files have it, before any of its programs has run."""

    title: str
    seconds: float
    file: str
    function: str
    parameters: int
    groups: dict[str, Round[Pair]]
    unanswered: set[str]  # the names of those cases
    solution: Source | None
    accept: Source | None
    starters: list[str]


def is_assignment(folder: Path) -> bool:
    """Returns whether a dropped folder is an assignment rather than a class."""
    places = "", "data/**/", "sample/", "secret/**/"
    return bool(_file(folder, SETTINGS)) or any(any(folder.glob(f"{place}*.in")) for place in places)


def _file(folder: Path, name: str) -> Path | None:
    """Returns the file of this name, to which Notepad may have added .txt."""
    return next(filter(is_file, (folder / name, folder / f"{name}.txt")), None)


def read_description(folder: Path) -> Description:
    if not is_folder(folder):
        raise InputError("it is not a folder" if os.path.lexists(folder) else "there is no such folder")
    fields: Fields = {}
    with within(SETTINGS):
        if settings := _file(folder, SETTINGS):
            fields = parse_toml(decode(read_bytes(settings, MB)))
            checked_version(fields, VERSION)
            check_keys(fields, KEYS)
        title = one_line(field(fields, "title", str, ""))[:100] or one_line(folder.resolve().name)
        file, function = (field(fields, key, str, "").strip() for key in ("file", "function"))
        if function and not function.isidentifier():
            raise InputError(f"function must be a name such as bfs, not {quoted(function)}")
        seconds = _number("seconds", fields.get("seconds", Limits().seconds), 0.01, MOST_SECONDS)
    pairs, unanswered = _pairs(folder, is_json=bool(function))
    with within(SETTINGS), within("weights"):
        weights = _weights(field(fields, "weights", dict, {}), list(pairs))
    groups = {name: Round(name, weight, pairs[name]) for name, weight in weights.items()}
    solutions, starters = (programs_named(folder, stem) for stem in ("solution", "starter"))
    if unanswered and not solutions:
        name = min(unanswered, key=natural_order)
        raise InputError(f"{name} has no answer: add {Path(name).stem}.ans beside it, or a solution.py")
    accept = read_source(test) if (test := _file(folder, ACCEPT)) else None
    parameters = _parameters([pair for group in pairs.values() for pair in group]) if function else 0
    solution, texts = next(iter(solutions), None), [source.text for source in starters]
    return Description(
        title, seconds, file, function, parameters, groups, unanswered, solution, accept, texts
    )


def programs_named(folder: Path, stem: str) -> list[Source]:
    paths = sorted(folder.iterdir(), key=lambda path: (path.suffix != ".py", path))
    named = (path for path in paths if path.name.lower().startswith(f"{stem}."))
    return [read_source(path) for path in named if language_of(path.name)]


def _number(key: str, value: object, least: float, most: float) -> float:
    if not isinstance(value, int | float) or isinstance(value, bool) or not least <= value <= most:
        raise InputError(f"{key} must be a number from {least:g} to {most:,}, not {quoted(value)}")
    return value


def _weights(stated: Fields, groups: list[str]) -> dict[str, float]:
    """Returns each group's share of 100. A table that leaves out the sample gives it none."""
    weights = {group: float(group != SAMPLE or not stated) for group in groups}
    for group, weight in stated.items():
        if group in KEYS and group not in groups:
            raise InputError(f"{group} is not a group: move its line above [weights]")
        check_known(group, groups, "group")
        weights[group] = _number(group, weight, 0, 1_000_000)
    if not (total := sum(weights.values())):
        raise InputError("at least one must be above 0")
    unstated = [group for group in groups if group not in (*stated, SAMPLE)]
    if stated and unstated and total > 1 / LEAST_UNSTATED:
        raise InputError(f"the group {quoted(unstated[0])} is missing: give it a weight too")
    return {group: 100 * weight / total for group, weight in weights.items()}


def _case_files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot open {error.filename}: {cause(error)}")

    count, has_data = 0, is_folder(folder / "data")
    for here, folders, names in os.walk(folder / "data" if has_data else folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".") and name.lower() not in LEFTOVERS]
        if (count := count + len(names) + 1) > MOST_FILES:
            raise InputError(f"it holds more than {MOST_FILES:,} files: is it the right folder?")
        yield from (Path(here, name) for name in names if not name.startswith("."))
    if has_data:
        yield from (path for path in folder.iterdir() if not path.name.startswith("."))


def _pairs(folder: Path, is_json: bool) -> tuple[dict[str, list[Pair]], set[str]]:
    """Returns the cases by group, the sample and the smallest first, and the names of the unanswered."""
    cases: dict[Path, dict[str, Path]] = {}
    for path in filter(is_file, _case_files(folder)):
        plain = path.with_name(without_txt(path.name).name) if path.stem else path
        is_compiled = path.name == "a.out" and not is_file(path.with_suffix(".in"))
        if plain.suffix.lower() in (".in", *ANSWERS) and not is_compiled:
            cases.setdefault(plain.with_suffix(""), {})[plain.suffix.lower()] = path
    if not cases:
        raise InputError("it has no cases: add files such as 1.in, each with its answer in 1.ans or 1.out")
    size = sum(path.stat().st_size for case in cases.values() for path in case.values())
    if len(cases) > MOST_CASES or size > MAX_ALL:
        raise InputError(f"it can have at most {MOST_CASES:,} cases, and {MAX_ALL / MB:g} MB in all")
    groups: dict[str, list[Pair]] = {}
    unanswered = set()
    for stem in sorted(cases, key=lambda path: natural_order(str(path))):
        files = {suffix: path.relative_to(folder).as_posix() for suffix, path in cases[stem].items()}
        if ".in" not in files:
            raise InputError(
                f"{min(files.values())} is an answer with no case: add {stem.name}.in, or delete it"
            )
        texts = {suffix: _text(folder, name, is_json) for suffix, name in files.items()}
        answers = [
            plain_json(texts[suffix]) if is_json else texts[suffix] for suffix in ANSWERS if suffix in texts
        ]
        if len({tuple(answer.split()) for answer in answers}) > 1:
            raise InputError(
                f"{files['.ans']} and {files['.out']} differ: delete the one that is not the answer"
            )
        if not answers:
            unanswered.add(files[".in"])
        group, is_secret = _group(stem.relative_to(folder).parts[:-1])
        groups.setdefault(group, []).append(Pair(files[".in"], texts[".in"], "".join(answers[:1]), is_secret))
    for pairs in groups.values():
        pairs.sort(key=lambda pair: len(pair.given))
    in_order = sorted(groups, key=lambda name: (name != SAMPLE, len(groups[name][-1].given)))
    return {name: groups[name] for name in in_order}, unanswered


def _group(folders: tuple[str, ...]) -> tuple[str, bool]:
    """Returns the name of the group in these folders, and whether it is secret."""
    first, *rest = (folders[1:] if folders[:1] == ("data",) else folders) or ["cases"]
    if first.lower() in (SAMPLE, "samples"):
        return SAMPLE, False
    return one_line("/".join(rest if rest and first.lower() == "secret" else [first, *rest])), True


def _text(folder: Path, name: str, is_json: bool) -> str:
    """Returns a case or an answer, with plain line ends and one after the last line."""
    with within(name):
        text = decode(read_bytes(folder / name, MAX_CASE)).replace("\xa0", " ")
        if not is_plain(text):
            raise InputError("it is not plain text")
        if is_json:
            return json.dumps(parse_json(text), ensure_ascii=False)
    return text if text.endswith("\n") or not text else f"{text}\n"


def _parameters(pairs: list[Pair]) -> int:
    counts = {}
    for pair in pairs:
        if not isinstance(arguments := json.loads(pair.given), list):
            raise InputError(f"{pair.name} must be a JSON list of the function's arguments, in [ ]")
        counts[len(arguments)] = pair.name
    if len(counts) > 1:
        raise InputError(f"{' and '.join(list(counts.values())[:2])} give different numbers of arguments")
    return min(counts)
