"""The live page's Python, with no browser."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.scenes import parse_scene, scene_from
from explorer.live.address import COMPARE, Address, format_address, parse_address
from explorer.live.export.assignment import Coding
from explorer.live.export.writing import LivePage
from explorer.live.session import Session
from explorer.solver.searches import BIDIRECTIONAL, SEARCHES
from tests.formats.samples import VERSION_1
from tests.graph_oracle import TOWN
from tests.live.scenes import check_caption, random_scene
from tests.strategies import ALL_PIECES, blocked, scenes

SETUP = json.loads(json.dumps(LivePage(Address(Scene(), BIDIRECTIONAL), Coding()).setup))


class Page:
    def __init__(self):
        self.session, self.frame, self.events = Session(SETUP), {}, []
        self.send()

    def send(self, *calls, seconds=0):
        self.frame |= json.loads(self.session.answer(json.dumps([calls, seconds])))
        self.events += self.frame["events"]

    def finish(self):
        self.send(["playback", "skip"])
        while self.frame["isBusy"]:
            self.send(seconds=5)

    @property
    def caption(self):
        return " ".join(text for _, text in self.frame["caption"])

    @property
    def controls(self):
        return [control for group in self.frame["controls"].values() for control in group]


@pytest.mark.parametrize("seed", range(40))
def test_a_random_scene_has_the_answer_and_the_caption_of_route(seed, tmp_path):
    page = Page()
    page.send(["session", "paste", scene := random_scene(seed)])
    page.finish()
    check_caption(page.caption, scene, tmp_path)
    assert parse_address(
        [event for event in page.events if event[0] == "address"][-1][1]
    ).scene == parse_scene(scene)


@settings(max_examples=40)
@given(scenes(ALL_PIECES, 30, ("bfs", "astar", "bidirectional"), with_costs=True))
def test_an_address_holds_its_whole_scene(scene):
    address = Address(
        scene, SEARCHES[scene.search], COMPARE, (SEARCHES["faulty"], SEARCHES["dfs"]), "é = 1\n", "&#"
    )
    assert parse_address(format_address(address)) == address


def test_version_1_of_the_address_opens():
    plain, board, graph = map(parse_address, (VERSION_1 / "addresses.txt").read_text().split())
    assert plain == Address(scene_from({"start": "c2", "end": "g7"}), BIDIRECTIONAL)
    assert (board.scene.size, board.scene.piece.name, blocked(board.scene)) == ((40, 5), "king", {(2, 2)})
    assert (board.scene.end, board.search.name, board.code, board.given) == (
        (39, 4),
        "too-high",
        "x = 1\n",
        "2\n",
    )
    assert [search.name for search in graph.rivals] == ["bfs", "dijkstra"] and graph.tab == COMPARE
    assert graph.scene.name(graph.scene.end) == "F" and graph.scene.own_graph.node_limit == 6


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("version=2", "newer"),
        ("ground=eJyr5lJQUErLL8pNLFGyUlDKzstMzyjRTa0oy", "is missing or damaged"),
        ("code=%%%", "is missing or damaged"),
        ("start=z9", "z9"),
        ("search=best", "'best' is not a search"),
        ("tab=play", "'play' is not a tab"),
        (format_address(Address(Scene(301), BIDIRECTIONAL)), "up to 300 × 300"),
    ],
)
def test_a_bad_link_is_named_and_changes_nothing(address, message):
    page = Page()
    page.send(["stage", "choose", "c2"], ["session", "go_to", address])
    assert (
        page.frame["notice"][0].startswith("This link cannot be opened")
        and message in page.frame["notice"][0]
    )
    assert page.session.editor.scene == Scene(start=(2, 1))


def test_a_link_cannot_unpack_to_more_than_the_limit():
    with pytest.raises(InputError, match="damaged"):
        parse_address(format_address(Address(Scene(), BIDIRECTIONAL, code=" " * 3_000_000)))


def test_only_what_has_changed_is_sent():
    page = Page()
    assert set(json.loads(page.session.answer("[[], 1]"))) == {"events", "isBusy"}


def random_call(random, page):
    names, share = page.frame["squares"]["names"] or [None], lambda: random.uniform(-0.2, 1.2)
    control = random.choice(page.controls)
    texts = [text for text, _ in control["options"]] or ["5", "12x3", "45", "1", "c2", "A", "", "x", "999"]
    pasted = [TOWN, "S.#\n..E", "0 1\n1 0", "1 8 0 0 7 7", "7N/8/8/3q4/8/8/8/8", "1. e4 e5", "h(A) = 3", "?"]
    earlier = [event[1] for event in page.events if event[0] == "address"] or [""]
    return random.choice(
        [
            *[["session", "use", control["label"], random.choice(texts)]] * 5,
            *[["stage", "choose", random.choice(names)]] * 3,
            ["stage", random.choice(["tap", "hover", "grab", "drag", "drag"]), share(), share()],
            ["stage", "release"],
            ["stage", "point", random.choice(names)],
            ["stage", "move_cursor", random.randint(-1, 1), random.randint(-1, 1), random.random() < 0.5],
            ["stage", "pinch", random.uniform(0.3, 3), share(), share(), share() / 5, share() / 5],
            ["stage", "resize", random.randint(0, 900), random.randint(0, 900)],
            ["playback", random.choice(["toggle", "forward", "back", "skip", "rewind"])],
            ["playback", "seek", random.random()],
            ["session", "switch", random.choice(["explore", "compare", "your-code"])],
            ["session", "paste", random.choice(pasted)],
            ["session", "go_to", random.choice(earlier)],
            ["session", random.choice(["save", "share", "clear", "dismiss"])],
            ["session", "settle", "maze"],
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_calls_find_no_fault_and_the_address_keeps_up(seed):
    random, page = Random(seed), Page()
    for _ in range(150):
        page.send(*(random_call(random, page) for _ in range(random.randint(1, 3))), seconds=random.random())
        page.send()
        labels, editor = [control["label"] for control in page.controls], page.session.editor
        assert len(set(labels)) == len(labels)
        if (marked := [event[1] for event in page.events if event[0] == "address"]) and not editor.dragging:
            assert replace(parse_address(marked[-1]).scene, search=editor.scene.search) == editor.scene
