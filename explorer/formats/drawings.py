"""The pieces' drawings, for the screen and for paper."""

from functools import cache

from explorer.formats.files import asset


@cache
def piece_svg(name: str, is_white: bool) -> str:
    """The files hold black pieces. A white one swaps the two colours."""
    path = asset(f"pieces/{name}.svg")
    svg = (path if path.exists() else asset("pieces/leaper.svg")).read_text(encoding="utf-8")
    if is_white:
        return "#1d2430".join(part.replace("#1d2430", "#ffffff") for part in svg.split("#ffffff"))
    return svg
