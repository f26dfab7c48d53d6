"""The settings and the error report, in the user's own folder. Nothing here may stop the program."""

import json
import os
import platform
import sys
import traceback
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from platformdirs import user_config_path

from explorer.errors import InputError
from explorer.formats.fields import parse_json
from explorer.formats.files import MB, read_bytes, write_bytes
from explorer.formats.text import decode

VERSION = 1
TEXT_SIZES = {"normal": 1.0, "large": 1.125, "largest": 1.25}


@dataclass(frozen=True)
class Settings:
    dark: bool = False
    text_size: str = "normal"
    names: bool = False  # on every square
    l_jumps: bool = False
    folder: str = ""  # where the last file was opened or saved


def home() -> Path:
    """Return the folder for settings and recent work. Raise RuntimeError if the user has no home."""
    folder = os.environ.get("KNIGHT_EXPLORER_HOME") or user_config_path("knight-explorer", appauthor=False)
    return Path(folder).expanduser()  # refuses a ~ that is left over, which would become a folder's name


def checked_home() -> Path:
    try:
        return home()
    except RuntimeError:
        raise InputError("this account has no home folder") from None


def write_home_file(name: str, text: str) -> Path | None:
    """Write a file into that folder. Return its path, or None if it cannot be written."""
    with suppress(OSError, RuntimeError, ValueError):
        home().mkdir(parents=True, exist_ok=True)
        write_bytes(home() / name, text.encode(errors="replace"))
        return home() / name
    return None


def read_home_file(name: str) -> str:
    """Return the text of a file in that folder, or nothing."""
    with suppress(OSError, RuntimeError, ValueError):
        if (home() / name).is_file():
            return decode(read_bytes(home() / name, MB))
    return ""


def parse_settings(text: str) -> Settings:
    """Return every setting that makes sense. The others keep their defaults."""
    try:
        fields = parse_json(text)
    except InputError:
        fields = None
    if not isinstance(fields, dict):
        return Settings()
    good = {
        key: fields[key]
        for key, default in asdict(Settings()).items()
        if type(fields.get(key)) is type(default)
    }
    if (text_size := good.pop("text_size", "").strip().lower()) in TEXT_SIZES:
        good["text_size"] = text_size
    if "\0" in good.get("folder", ""):  # the system's file functions raise on it
        del good["folder"]
    return Settings(**good)


def load_settings() -> Settings:
    return parse_settings(read_home_file("settings.json"))


def save_settings(settings: Settings) -> bool:
    text = json.dumps({"version": VERSION, **asdict(settings)}, indent=2) + "\n"
    return bool(write_home_file("settings.json", text))


def report_error(circumstances: object) -> str:
    """Write down the exception that is being handled. Return a sentence that says where."""
    pygame = getattr(sys.modules.get("pygame"), "__version__", "not loaded")
    versions = f"Python {platform.python_version()}, pygame-ce {pygame}, {platform.platform()}"
    report = f"{versions}\n{circumstances}\n\n{traceback.format_exc()}"
    if path := write_home_file("error-report.txt", report):
        return f"The report is in {path}"
    with suppress(OSError, ValueError):
        print(report, file=sys.stderr)
    return "No report could be saved, so it was printed."
