import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.app.documents import open_document
from explorer.board.chess import Position
from explorer.board.pieces import piece_from
from explorer.board.scene import Scene, pack_blocks
from explorer.errors import InputError
from explorer.formats.files import write_bytes
from explorer.formats.scenes import format_scene, parse_scene, scene_from
from tests.formats.samples import FEN, scene_text
from tests.strategies import blocked, scenes


@st.composite
def any_scenes(draw):
    scene = draw(scenes(pieces=("knight", "king", "rook"), largest=30))
    leaper = st.tuples(st.integers(0, 1999), st.integers(1, 1999)).map(piece_from)
    return replace(
        scene,
        piece=draw(st.just(scene.piece) | leaper),
        start=draw(st.sampled_from([scene.start, None])),
        end=draw(st.sampled_from([scene.end, None])),
    )


@st.composite
def chess_scenes(draw):
    squares = st.tuples(st.integers(0, 7), st.integers(0, 7))
    men = draw(st.dictionaries(squares, st.sampled_from("KQRBNPkqrbnp")))
    position = Position(frozenset(men.items()), draw(st.booleans()))
    start = draw(st.none() | squares.filter(lambda square: men.get(square, "n") in "nN"))
    enemies = "kqrbnp" if position.mover_is_white(start) else "KQRBNP"
    end = draw(st.none() | squares.filter(lambda square: men.get(square, "") in enemies))
    blocks = pack_blocks(draw(st.sets(squares)) - {start, end}, 8)
    return Scene(blocks=blocks, start=start, end=end, position=position, avoid_attacks=draw(st.booleans()))


@given(any_scenes() | chess_scenes())
def test_a_saved_scene_opens_the_same(scene):
    assert parse_scene(format_scene(scene)) == scene


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_largest_scene_opens_whole(tmp_path, encoding):
    mask = np.random.default_rng(1).random((2000, 2000)) < 0.3
    mask[0, 0] = mask[-1, -1] = False
    scene = Scene(2000, blocks=pack_blocks(mask, 2000), start=(0, 0), end=(1999, 1999))
    write_bytes(tmp_path / "big.json", format_scene(scene).encode(encoding))
    assert open_document(tmp_path / "big.json") == scene


def test_a_few_blocks_are_listed_and_more_are_drawn():
    def saved(count):
        return json.loads(format_scene(Scene(13, blocks=pack_blocks([(x, 0) for x in range(count)], 13))))

    assert saved(12)["blocks"][:2] == ["a1", "b1"]
    assert saved(13)["map"][-2:] == ["." * 13, "#" * 13]


def test_a_list_and_a_map_add_up():
    scene = parse_scene(scene_text(size=2, map=["#.", ".."], blocks=[[1, 0]]))
    assert blocked(scene) == {(0, 1), (1, 0)}


def test_a_fen_gives_the_start_unless_the_file_does():
    assert parse_scene(scene_text(fen=FEN)).start == (2, 5)
    assert parse_scene(scene_text(fen=FEN, start="f3")).start == (5, 2)
    assert parse_scene(scene_text(fen=FEN, start=None)).start is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (scene_text(version=4, new_key=1), "version 4.*newer Knight Explorer"),
        (scene_text(version=0), "no format version 0"),
        (scene_text(version=None), "version is missing"),
        (scene_text(version="1"), "version must be a whole number, without quotes"),
        (scene_text(size=8)[:-1], r"line 1, column \d+: broken JSON"),
        ("{\n// note\n“size”: 8}", "line 3, column 1.*straight double quotes"),
        ("[]", "not a scene"),
        ('{"size": 8}', "not a scene"),
        ('{"size": 8, "size": 9}', "'size' appears twice"),
        (scene_text(size=2001), "1 to 2000, not 2001"),
        (scene_text(size=True), "size must be a whole number"),
        (scene_text(size=8.5), "size must be a whole number"),
        (scene_text(strat="a1"), "'strat' is not a known key: did you mean start"),
        (scene_text(end="i1"), "the end: i1 is off the 8 × 8 board"),
        (scene_text(start=[1, True]), "the start: .* is not a square"),
        (scene_text(end="b3", blocks=["b3"]), "the end, b3, is blocked"),
        (scene_text(blocks="b3"), "blocks must be a list"),
        (scene_text(blocks=[4, 3]), "the blocks: 4 is not a square"),
        (scene_text(map=["."]), "1 rows, but the size is 8"),
        (scene_text(size=2, map=["..", ".x"]), "row 2 of the map"),
        (scene_text(piece="pawn"), "'pawn' is not a piece"),
        (scene_text(search="faulty"), "'faulty' is not a search"),
        (scene_text(fen=FEN, size=9), "needs an 8 × 8 board"),
        (scene_text(avoid_attacks=True), "needs a chess position"),
    ],
)
def test_a_bad_scene_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "mine.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"^mine.json: .*{cause}"):
        open_document(tmp_path / "mine.json")


def test_a_map_is_written_as_json_itself_would():
    text = format_scene(scene_from({"size": 5, "map": ["###..", "###.#", "....#", ".####", "..###"]}))
    assert text == json.dumps(json.loads(text), indent=2) + "\n" and json.loads(text)["map"][0] == "###.."
