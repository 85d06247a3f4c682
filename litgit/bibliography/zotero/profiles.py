"""What Zotero keeps outside its database: where the data folder is, and where linked files start."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from litgit.text.decoding import DecodingError, decode

DATABASE_NAME = "zotero.sqlite"

# Snap and Flatpak each give a program a home of its own.
_HOMES = ("", "snap/zotero-snap/common", ".var/app/org.zotero.Zotero", ".var/app/org.zotero.Zotero/data")
_PREFERENCE = re.compile(
    r'^[ \t]*user_pref\("extensions\.zotero\.(\w+)",\s*("(?:[^"\\\n]|\\.)*+"|true|false)\s*\);', re.MULTILINE
)


def data_folders() -> list[Path]:
    """Where a library may be, the likeliest first. A moved library often leaves an old one in the usual place."""
    chosen = [folder for preferences in _profiles() if (folder := _chosen_folder(preferences))]
    return list(dict.fromkeys([*chosen, *_usual_folders()]))


def base_directory(data_folder: Path) -> Path | None:
    """The base directory for linked files, from the profile that uses this data folder."""
    for preferences in _profiles():
        chosen, base = _chosen_folder(preferences), preferences.get("baseAttachmentPath")
        used = [chosen] if chosen else _usual_folders()
        if isinstance(base, str) and base and os.path.realpath(data_folder) in map(os.path.realpath, used):
            return Path(base)
    return None


def _home() -> Path:
    return Path(os.path.expanduser("~"))


def _usual_folders() -> list[Path]:
    return [_home() / home / "Zotero" for home in _HOMES]


def _chosen_folder(preferences: dict[str, str | bool]) -> Path | None:
    folder = preferences.get("dataDir")
    # Zotero goes on remembering a folder after the user has gone back to the usual one.
    return Path(folder) if isinstance(folder, str) and folder and preferences.get("useDataDir") else None


def _profiles() -> Iterator[dict[str, str | bool]]:
    roots = [_home() / home / ".zotero/zotero" for home in _HOMES] + [_home() / "Library/Application Support/Zotero"]
    roots += [Path(os.environ["APPDATA"], "Zotero/Zotero")] if os.environ.get("APPDATA") else []
    for root in roots:
        for folder in _profile_folders(root):
            preferences = {}
            for name, value in _PREFERENCE.findall(_text(folder / "prefs.js")):
                with suppress(ValueError):
                    preferences[name] = json.loads(value.replace("\\u0000", ""))
            yield preferences


def _profile_folders(root: Path) -> list[Path]:
    """The default profile first."""
    sections = sorted(_text(root / "profiles.ini").split("\n["), key=lambda section: "\nDefault=1" not in section)
    listed = [root / path.strip() for section in sections for path in re.findall("^Path=(.+)", section, re.MULTILINE)]
    return listed or sorted(file.parent for pattern in ("*", "Profiles/*") for file in root.glob(f"{pattern}/prefs.js"))


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes()).text
    except (OSError, ValueError, DecodingError):
        return ""
