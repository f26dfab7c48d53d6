"""Files as people save them open like clean ones."""

import pytest

from explorer.app.documents import open_document, parse_document
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.scenes import scenario_scene
from tests.formats.samples import FEN, sample

CLEAN = {"a.json": sample("blocks.json"), "a.toml": sample("lesson.toml"), "a.fen": FEN + "\n"}
SAVES = {
    "Notepad, UTF-8 with a mark": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad, ANSI": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "from a web page": lambda text: text.replace(" ", "\xa0").encode(),
    "from a chat": lambda text: f"\n```text\n{text}```\n".encode(),
    "indented": lambda text: ("\n\t" + text.replace("\n", " \n\t")).encode(),
}


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize("way", SAVES)
def test_however_it_is_saved_and_named(tmp_path, name, way):
    for path in (tmp_path / name.upper(), tmp_path / f"Zoë (2) {name}.txt"):
        path.write_bytes(SAVES[way](CLEAN[name]))
        assert open_document(path) == parse_document(CLEAN[name])


def test_a_scene_with_comments_and_last_commas():
    edited = "// Monday\n" + CLEAN["a.json"].replace('"g4"\n  ]', '"G4", // "h4"\n  ],')
    assert parse_document(edited) == parse_document(CLEAN["a.json"])


def test_a_judge_file_gives_its_scenarios():
    document = parse_document("Set of 1/2/2024\n2\n8 0 0 7 0\n3000 0 0 1 1\n")
    assert scenario_scene(document, 0) == Scene(start=(0, 0), end=(7, 0))
    with pytest.raises(InputError, match=r"scenario 2: .*1 to 2000"):
        scenario_scene(document, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x08", "it is not a text file"),
        (b"{\\rtf1\\ansi version = 1}", "save it as plain text"),
        (b"0\n", "no scenarios"),
        (b"```json\n{\n?\n```", "line 3"),
    ],
)
def test_what_cannot_be_opened(tmp_path, data, cause):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=f"^a.txt: .*{cause}"):
        open_document(tmp_path / "a.txt")
