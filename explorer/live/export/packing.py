"""The parts of a live page's runtime. Each is a line of JSON and then its files' bytes, packed together."""

import json
import re
import tarfile
import zlib
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from explorer.features.your_code.examples import STARTERS
from explorer.formats.files import MB, asset
from explorer.live.export.runtime import Runtime
from explorer.view.pages.content import Making
from explorer.view.pages.writing import page_file

Files = Mapping[str, bytes]

PACKAGE = Path(__file__).parents[2]
# What needs pygame or a disk, or has no place in the page.
_NOT_OURS = re.compile(
    r"(assets|cli|app|live/export|features/(club|lessons|marking|sharing))/|(.*/)?ui(/|\.py)|.*__pycache__"
)
# What neither we nor a student's search has a use for.
_NOT_NUMPYS = re.compile(
    r".*(/tests/|/include/|/_examples/|_tests\.|\.pyi$|\.pxd$|\.a$|RECORD$|METADATA$)"
    r"|numpy/(f2py|fft|testing|_pyinstaller)/"
)


def unpacked(tool: str, data: bytes) -> Files:
    if tool == "pip":
        with ZipFile(BytesIO(data)) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist() if not name.endswith("/")}
    with tarfile.open(fileobj=BytesIO(data)) as archive:
        members = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): file.read() for name, file in members if file}


def _ours() -> Files:
    sources = {path.relative_to(PACKAGE).as_posix(): path for path in sorted(PACKAGE.rglob("*.py"))}
    files = {name: path for name, path in sources.items() if not _NOT_OURS.match(name)}
    files |= {f"assets/pieces/{path.name}": path for path in sorted(asset("pieces").glob("*.svg"))}
    files |= {f"assets/programs/{starter.file}": starter.path for starter in STARTERS}
    return {f"explorer/{name}": path.read_bytes() for name, path in files.items()}


def _editor(packages: Mapping[str, Files]) -> bytes:
    """Return a script that sets `editorModules`, so that the editor needs no bundler."""
    modules = []
    for name, files in packages.items():
        code = next(data for path, data in files.items() if path.endswith(".cjs")).decode()
        notice = files["LICENSE"].decode()
        modules.append(f"/* {notice} */\n{json.dumps(name)}(module, exports, require) {{\n{code}\n}}")
    return "window.editorModules = {\n%s\n};".encode() % ",\n".join(modules).encode()  # noqa: UP012


def parts_of(runtime: Runtime) -> Iterator[tuple[str, Files]]:
    """Yield them in the order in which the page needs them."""
    packages = {pin.name: unpacked(pin.tool, data) for pin, data in runtime.items()}
    pyodide, numpy, charsets = map(packages.pop, ("pyodide", "numpy", "charset_normalizer"))
    # This one becomes an address, of which Chromium takes up to 2 MB.
    own = (page_file(f"workers/{name}.js").encode() for name in ("start", "explorer", "guest"))
    yield "worker", {"worker.js": b"\n".join([pyodide["pyodide.js"], pyodide["pyodide.asm.mjs"], *own])}
    python = {name: pyodide[name] for name in ("pyodide.asm.wasm", "python_stdlib.zip")}
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    yield "python", python | {"pyodide-lock.json": json.dumps(lock).encode()}
    yield "numpy", {name: data for name, data in numpy.items() if not _NOT_NUMPYS.match(name)}
    # Without its compiled parts, the library that reads text uses their Python twins.
    yield "ours", {**_ours(), **{name: data for name, data in charsets.items() if not name.endswith(".so")}}
    yield "guest", {"guest.py": (PACKAGE / "live/guest.py").read_bytes()}
    yield "editor", {"editor.js": _editor(packages)}


def packing(files: Files) -> Making[bytes]:
    """Return them packed. It goes in pieces, so that the window keeps answering."""
    whole = json.dumps({name: len(data) for name, data in files.items()}).encode() + b"\n"
    whole += b"".join(files.values())
    packer, packed, piece = zlib.compressobj(), bytearray(), MB // 2
    for at in range(0, len(whole), piece):
        packed += packer.compress(whole[at : at + piece])
        yield at / len(whole)
    return bytes(packed + packer.flush())
