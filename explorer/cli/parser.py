"""The argument parser that every command starts from."""

import argparse

from explorer import __version__
from explorer.cli.program import program


def command_parser(command: str, description: str, epilog: str | None = None) -> argparse.ArgumentParser:
    # No abbreviations: a script that relied on one would break when a similar flag is added.
    parser = argparse.ArgumentParser(
        prog=f"{program()} {command}".strip(),
        description=description,
        epilog=epilog,
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"Knight Explorer {__version__}")
    return parser
