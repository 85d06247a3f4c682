"""Checks of `litgit.json`."""

from collections.abc import Iterator
from typing import Any

from litgit.checks.codes import FAMILIES, SEVERITIES
from litgit.checks.files.absolute_paths import paths_in_json
from litgit.checks.files.reading import read_json
from litgit.checks.problem import Problem, likely_meant
from litgit.corpus.jsonfile import DEFAULT_NESTING, Pointer, line_of
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.schema import violations
from litgit.corpus.settings import Budgets, Limits, Settings, require_known_format
from litgit.text.wording import shorten

_SECTIONS = {
    "checks": ("check or family of checks", (*SEVERITIES, *FAMILIES)),
    "budgets": ("budget", Budgets._fields),
    "limits": ("limit", Limits._fields),
}
_KEYS = ("format_version", *Settings._fields)


def check_settings(content: bytes, shown_path: str) -> list[Problem]:
    problems: list[Problem] = []
    parsed, value = read_json(SETTINGS_FILE, content, DEFAULT_NESTING, problems)
    if not parsed:
        return problems
    require_known_format(value, shown_path)
    faults = [(pointer, "schema-invalid", message) for pointer, message in violations("settings", value)]
    if isinstance(value, dict):
        faults += [(pointer, "schema-unknown-setting", message) for pointer, message in _without_effect(value)]
    problems += (Problem(SETTINGS_FILE, line_of(content, pointer), code, message) for pointer, code, message in faults)
    return problems + list(paths_in_json(SETTINGS_FILE, content, value))


def _without_effect(settings: dict[str, Any]) -> Iterator[tuple[Pointer, str]]:
    for key, section in settings.items():
        # People may keep keys of their own here, so only a near miss is taken for a slip.
        if key not in _KEYS and (meant := likely_meant(key, _KEYS, 0.8)):
            yield (key,), _unknown(key, "setting", meant)
        if key in _SECTIONS and isinstance(section, dict):
            noun, known = _SECTIONS[key]
            for name in (name for name in section if name not in known):
                yield (key, name), _unknown(name, noun, likely_meant(name, known, 0.55))
    checks = settings.get("checks")
    if isinstance(checks, dict) and checks.get("dangling-settings") in ("warning", "off"):
        yield ("checks", "dangling-settings"), "dangling-settings is always an error, so this has no effect. Delete it."


def _unknown(name: str, noun: str, meant: str | None) -> str:
    advice = f'Did you mean "{meant}"?' if meant else "Take it out, unless a later litgit needs it."
    return f"this litgit knows no {noun} called {shorten(name, 60)!r}, so it has no effect. {advice}"
