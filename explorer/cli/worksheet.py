"""`worksheet`: exercises and their answer key, as two PDFs."""

from pathlib import Path

from explorer.cli.parser import command_parser
from explorer.errors import InputError
from explorer.features.worksheets import LIMITS, MAX_TITLE, PAPERS, Options, key_path, write_worksheet
from explorer.features.worksheets.options import worksheet_size

NUMBERS = {
    "seed": "picks the exercises",
    "count": "exercises in each version",
    "size": "squares along the board's edge, or width x height",
    "level": "higher levels have more blocks and longer routes",
    "versions": "different sets of exercises",
}


def run(arguments: list[str]) -> int:
    defaults = Options()
    parser = command_parser(
        "worksheet",
        "Write exercises to OUT.pdf and their answer key to OUT-key.pdf, replacing files of those names.",
        "The same options give the same files. For new exercises, change the seed.",
    )
    parser.add_argument("out", type=Path, metavar="OUT.pdf", help="where to write the worksheet")
    for name, meaning in NUMBERS.items():
        least, most = LIMITS[name]
        parser.add_argument(
            f"--{name}",
            type=str if name == "size" else int,
            default=getattr(defaults, name),
            metavar="N",
            help=f"{meaning}: {least} to {most} (default: %(default)s)",
        )
    parser.add_argument(
        "--title", default=defaults.title, metavar="TEXT", help=f"the heading, up to {MAX_TITLE} characters"
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=PAPERS, default=defaults.paper, help="(default: %(default)s)"
    )
    chosen = vars(parser.parse_args(arguments))
    path, chosen["size"] = chosen.pop("out"), worksheet_size(str(chosen["size"]))
    if path.suffix.lower() != ".pdf":
        raise InputError(f"cannot write {path}: a worksheet’s name must end in .pdf")
    for _ in write_worksheet(path, Options(**chosen)):
        pass
    print(f"Worksheet: {path}\nAnswer key: {key_path(path)}")
    return 0
