"""Where people keep their files: their own folders, and the drives."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase

from platformdirs import user_desktop_path, user_documents_path, user_downloads_path

from explorer.formats.files import asset
from explorer.formats.folders import is_folder

ONEDRIVES = {"OneDriveCommercial": "School OneDrive", "OneDriveConsumer": "OneDrive", "OneDrive": "OneDrive"}
DRIVE_KINDS = {2: "USB drive", 3: "Local disk", 4: "Network drive", 5: "Disc drive"}  # by GetDriveType


def user_home() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111  (pathlib raises where there is no home)


def places() -> dict[str, Path]:
    """Return the folders that exist, by name. The first is where to save when nothing has been saved yet."""
    home, own = user_home(), {}
    finders = {
        "Documents": user_documents_path,
        "Desktop": user_desktop_path,
        "Home": user_home,
        "Downloads": user_downloads_path,
    }
    for name, find in finders.items():
        with suppress(OSError, ValueError):  # a redirected folder may be out of reach
            own[name] = find()
    clouds = [(name, Path(os.environ[key])) for key, name in ONEDRIVES.items() if os.environ.get(key)]
    clouds += [(path.name, path) for path in _folders_in(home / "Library/CloudStorage", "OneDrive*")]
    clouds.append(("OneDrive", home / "OneDrive"))
    found: dict[str, Path] = {}
    for name, path in (*own.items(), *clouds, *_started_in()):
        if path not in found.values() and is_folder(path):
            found.setdefault(name, path)
    return found


def _started_in() -> list[tuple[str, Path]]:
    """Return the terminal's folder, unless it is the program's own, as it is after a double click."""
    with suppress(OSError):
        if not hasattr(sys, "frozen") and Path.cwd() != asset("").parent:
            return [("Current folder", Path.cwd())]
    return []


def drives() -> dict[str, Path]:
    """Return the drives by name. None is asked anything, as an absent network drive is slow to answer."""
    if sys.platform == "win32":
        from ctypes import windll

        present = windll.kernel32.GetLogicalDrives()
        roots = [f"{letter}:\\" for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]
        return {
            f"{DRIVE_KINDS.get(windll.kernel32.GetDriveTypeW(root), 'Drive')} ({root[:2]})": Path(root)
            for root in roots
        }
    user, found = os.environ.get("USER") or user_home().name, {"This computer": Path("/")}
    for folder in ("/Volumes", f"/run/media/{user}", f"/media/{user}", "/media", "/mnt"):
        for path in _folders_in(Path(folder), "[!.]*"):
            if path != Path("/media", user):
                found[str(path) if path.name in found else path.name] = path
    return found


def _folders_in(folder: Path, pattern: str) -> list[Path]:
    try:
        with os.scandir(folder) as scan:
            paths = [Path(entry) for entry in scan if not entry.is_file(follow_symlinks=False)]
    except OSError:
        return []
    return sorted(path for path in paths if path.match(pattern))
