"""What a live page keeps after the # of its address, so that a link shares it and Back undoes."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from explorer.board.scene import Scene
from explorer.errors import InputError, quoted
from explorer.formats.fields import checked_version
from explorer.formats.files import MB
from explorer.formats.scenes import format_scene, parse_scene, scene_from
from explorer.live.controls import check_scene
from explorer.solver.searches import SEARCHES, Search, named_in_scenes

VERSION = 1
TABS = EXPLORE, COMPARE, YOUR_CODE = "explore", "compare", "your-code"
MOST_UNPACKED = 2 * MB
_DAMAGED = "part of it is missing or damaged, so ask for it again"


class Address(NamedTuple):
    scene: Scene
    search: Search  # Explore's. It may be a faulty one, which a scene cannot name
    tab: str = EXPLORE
    rivals: tuple[Search, ...] = ()  # in Compare
    code: str = ""  # only in a link that was made to pass it on
    given: str = ""  # that code's input


def _packed(text: str) -> str:
    return urlsafe_b64encode(zlib.compress(text.encode(errors="replace"))).decode().rstrip("=")


def _unpacked(text: str) -> str:
    unpacker = zlib.decompressobj()
    try:
        unpacked = unpacker.decompress(urlsafe_b64decode(text + "=="), MOST_UNPACKED).decode()
    except (ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    if not unpacker.eof:
        raise InputError(_DAMAGED)
    return unpacked


@lru_cache(maxsize=2)
def _packed_ground(ground: Scene) -> str:
    return "" if ground == Scene() else _packed(format_scene(ground))


def format_address(address: Address) -> str:
    """Return it without the #. The ground comes first, so that an address that is cut short shows it."""
    scene = address.scene
    start, end = (
        scene.name(at).strip("()").replace(", ", ",") if at else "" for at in (scene.start, scene.end)
    )
    if scene.own_graph:  # whose names may have brackets of their own
        start, end = (scene.name(at) if at else "" for at in (scene.start, scene.end))
    fields = {
        "version": str(VERSION),
        "ground": _packed_ground(replace(scene, start=None, end=None, search=Scene.search)),
        "start": start,
        "end": end,
        "search": "" if address.search.name == Scene.search else address.search.name,
        "tab": "" if address.tab == EXPLORE else address.tab,
        "rivals": ",".join(search.name for search in address.rivals),
        "code": address.code and _packed(address.code),
        "input": address.given and _packed(address.given),
    }
    return urlencode({key: value for key, value in fields.items() if value}, safe=",")


def _search(name: str) -> Search:
    if name not in SEARCHES:
        raise InputError(f"{quoted(name)} is not a search")
    return SEARCHES[name]


def parse_address(text: str) -> Address:
    fields = dict(parse_qsl(text))
    version = fields.get("version", str(VERSION))
    checked_version(
        {"version": int(version) if version.isdecimal() and len(version) < 9 else version}, VERSION
    )
    ground = parse_scene(_unpacked(fields["ground"])) if "ground" in fields else Scene()
    check_scene(ground)
    search, tab = _search(fields.get("search", Scene.search)), fields.get("tab", EXPLORE)
    if tab not in TABS:
        raise InputError(f"{quoted(tab)} is not a tab")
    asked = {
        "start": fields.get("start"),
        "end": fields.get("end"),
        "search": named_in_scenes(search, ground),
    }
    rivals = tuple(map(_search, filter(None, fields.get("rivals", "").split(",")[:2])))
    code, given = (_unpacked(fields[key]) if key in fields else "" for key in ("code", "input"))
    return Address(scene_from(asked, replace(ground, start=None, end=None)), search, tab, rivals, code, given)
