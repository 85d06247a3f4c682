"""`litgit.json`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from litgit.corpus.jsonfile import DEFAULT_NESTING, JsonError, line_of, parse_json
from litgit.errors import LitgitError

FORMAT_VERSION = 1
_NONE: Mapping[str, Any] = {}


class NewerFormatError(LitgitError):
    """A later litgit wrote this corpus, so this one could misread or damage it."""


# Named tuples, because every command loads these, and dataclasses would cost it 15 ms.
class Limits(NamedTuple):
    file_bytes: int = 2 << 30
    unpacked_bytes: int = 2 << 30
    pages: int = 20_000
    text_bytes: int = 48 << 20
    download_bytes: int = 250 << 20
    reply_bytes: int = 50 << 20
    nesting: int = DEFAULT_NESTING
    stall_seconds: float = 120


class Budgets(NamedTuple):
    route_tokens: int = 500
    card_tokens: int = 4000
    summary_tokens: int = 150
    glossary_tokens: int = 8000
    traps_tokens: int = 4000
    finding_tokens: int = 16_000
    notes_tokens: int = 32_000
    file_bytes: int = 10 << 20  # a text has `limits.text_bytes` instead
    original_bytes: int = 50 << 20  # where originals may be committed


class Expansion(NamedTuple):
    hub_cited_by: int = 400  # with this many citers, a seed's are not collected
    hub_traditions: Sequence[str] = ()
    max_edges: int = 400  # of one list
    # The user's own paper, whose works are not proposed. Paths start at the corpus.
    paper_bib: Sequence[str] = ()
    cited_from: Sequence[str] = ()


class Settings(NamedTuple):
    name: str | None = None
    limits: Limits = Limits()
    substitutions: Mapping[str, str] = _NONE
    traditions: Mapping[str, list[str]] = _NONE  # each with its cue words
    default_tradition: str | None = None
    checks: Mapping[str, str] = _NONE  # a code or a family, to error, warning or off
    budgets: Budgets = Budgets()
    commit_originals: bool = False
    local_texts: bool = False  # whether a new text stays on this machine
    lookup: bool = False  # whether an import asks the services about each new document
    expand: Expansion = Expansion()


def parse_settings(data: bytes, path: str) -> Settings:
    """`path` is how errors name the file."""
    try:
        value = parse_json(data)
    except JsonError as error:
        raise LitgitError(f"{path}:{error.line}: the settings do not parse: {error}") from None
    require_known_format(value, path)
    # The usual file is plain enough to spare every command the loading of a validator.
    if not _is_plain(value):
        from litgit.corpus.schema import violations

        for violation in violations("settings", value):
            raise LitgitError(f"{path}:{line_of(data, violation.pointer)}: {violation.message}")
    limits = Limits(**_known(Limits, value.get("limits", {})))
    budgets = Budgets(**_known(Budgets, value.get("budgets", {})))
    expand = Expansion(**_known(Expansion, value.get("expand", {})))
    return Settings(**{**_known(Settings, value), "limits": limits, "budgets": budgets, "expand": expand})


def _known(kind: type[Limits | Budgets | Expansion | Settings], given: dict[str, Any]) -> dict[str, Any]:
    return {name: given[name] for name in kind._fields if name in given}


def require_known_format(value: Any, path: str) -> None:
    version = value.get("format_version") if isinstance(value, dict) else None
    if isinstance(version, int | float) and version > FORMAT_VERSION:
        raise NewerFormatError(
            f"{path} has format version {version}, which is newer than this litgit reads ({FORMAT_VERSION}). "
            "Upgrade litgit; nothing was changed."
        )


def _is_plain(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and value.keys() == {"format_version", "name"}
        and type(value["format_version"]) is int
        and value["format_version"] == FORMAT_VERSION
        and isinstance(value["name"], str)
        and value["name"] != ""
    )
