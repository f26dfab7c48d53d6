"""Builds the double-click program for this system: a folder under dist/, and a zip of it."""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pygame

ROOT = Path(__file__).resolve().parents[1]
NAME = "KnightExplorer"
WORK, DIST = ROOT / "build", ROOT / "dist"
UNUSED = ("tkinter", "pytest", "hypothesis", "setuptools", "scipy", "mypy")  # some library names each of them


def draw_icon() -> Path:
    """PyInstaller turns a PNG into the system's own kind of icon."""
    WORK.mkdir(exist_ok=True)
    pygame.image.save(
        pygame.image.load_sized_svg(ROOT / "assets/pieces/knight.svg", (256, 256)), WORK / "icon.png"
    )
    return WORK / "icon.png"


def fetch_runtime() -> Path:
    """Return a folder that holds a live page's runtime, and nothing else of the cache."""
    sys.path.insert(0, str(ROOT))  # the package need not be installed
    from explorer.live.export import runtime
    from explorer.trace.work import complete

    complete(runtime.fetching())
    shutil.rmtree(folder := WORK / "runtime", ignore_errors=True)
    folder.mkdir(parents=True)
    for pin, data in runtime.kept().items():
        (folder / pin.sha256).write_bytes(data)
    return folder


def build_folder() -> Path:
    wanted = re.findall(
        r'(?m)^([\w-]+)[^;\n]*(?:; sys_platform == "(\w+)")?', (ROOT / "requirements.txt").read_text()
    )
    libraries = [library for library, system in wanted if system in ("", sys.platform)]
    packages = [path.parent for path in sorted(ROOT.glob("explorer/**/__init__.py"))]
    options = [
        *("--noconfirm", "--windowed", "--log-level=WARN", f"--name={NAME}", f"--specpath={WORK}"),
        *([] if sys.platform == "linux" else [f"--icon={draw_icon()}"]),
        # PyInstaller cannot see commands that are imported by name, nor data.
        "--collect-submodules=explorer",
        *(f"--collect-all={name.replace('-', '_')}" for name in libraries if re.match("font|noto", name)),
        f"--add-data={ROOT / 'assets'}{os.pathsep}explorer/assets",
        # The code pane shows a search's source, the machine's own Python runs the probe, and a live page
        # carries most of the rest.
        *(f"--add-data={folder}/*.py{os.pathsep}{folder.relative_to(ROOT)}" for folder in packages),
        f"--add-data={fetch_runtime()}{os.pathsep}explorer/assets/runtime",
        *(f"--copy-metadata={library}" for library in libraries),  # which holds their licences
        *(f"--exclude-module={module}" for module in UNUSED),
    ]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, "main.py"], cwd=ROOT, check=True)
    return DIST / (f"{NAME}.app" if sys.platform == "darwin" else NAME)


def zip_folder(folder: Path) -> Path:
    """Links stay links, which shutil.make_archive would turn into copies that macOS refuses to run."""
    system = "macOS" if sys.platform == "darwin" else platform.system()
    path = DIST / f"{NAME}-{system}.zip"
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for entry in sorted(folder.rglob("*")):
            name = entry.relative_to(DIST).as_posix()
            if entry.is_symlink():
                link = ZipInfo(name)
                link.external_attr = entry.lstat().st_mode << 16
                archive.writestr(link, str(entry.readlink()))
            else:
                archive.write(entry, name)
    return path


if __name__ == "__main__":
    archive = zip_folder(build_folder())
    print(f"Wrote {archive} ({archive.stat().st_size / 1e6:.0f} MB)")
