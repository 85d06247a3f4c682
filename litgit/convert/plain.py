"""Markdown and plain text. Every line stays on its line, so that citations by line number stay right."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from litgit.convert.document import ConversionError, Document
from litgit.text.cleaning import clean_line, clean_text
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import defuse_markers

_CONVERTER = "lines 1"
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_MOST_FRONT_MATTER = 1 << 16


def read_plain(path: Path, source_format: str) -> Document:
    try:
        text, encoding = decode(path.read_bytes())
    except DecodingError as error:
        raise ConversionError(str(error)) from None
    text = defuse_markers(clean_text(text))
    if not text.strip():
        raise ConversionError("is empty but for white space")
    warnings = ["is not UTF-8, and was read as Windows-1252; check its accents"] if "1252" in encoding else []
    metadata = _front_matter(text[:_MOST_FRONT_MATTER], warnings)
    text = text if text.endswith("\n") else f"{text}\n"
    return Document(source_format, text, _CONVERTER, metadata=metadata, warnings=tuple(warnings))


def _front_matter(text: str, warnings: list[str]) -> Mapping[str, tuple[str, ...]]:
    block = _FRONT_MATTER.match(text)
    if block is None or not re.search(r"^[\w-]+ *:", block[1], re.MULTILINE):
        return {}
    import yaml

    try:
        # This loader builds nothing but strings, lists and maps: `1984` stays a title, and `no` a word.
        fields = yaml.load(block[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        warnings.append("has front matter that is not valid YAML; only its plain `key: value` lines were read")
        lines = re.findall(r"^([\w-]+): +([^\s\[{|>].*)$", block[1], re.MULTILINE)
        fields = {key: value.strip().strip("\"'") for key, value in lines}
    if not isinstance(fields, dict):
        return {}
    flattened = {str(key).lower(): _strings(value) for key, value in fields.items()}
    return {key: values for key, values in flattened.items() if values}


def _strings(value: Any) -> tuple[str, ...]:
    """Only one level deep, since YAML's aliases can make a few lines stand for billions of items."""
    strings = (clean_line(_string(item)) for item in (value if isinstance(value, list) else [value]))
    return tuple(string for string in strings if string and string not in ("null", "~"))


def _string(item: Any) -> str:
    if not isinstance(item, dict):
        return item if isinstance(item, str) else ""
    # Pandoc, Quarto and CSL give a person as a map.
    person = item["name"] if isinstance(item.get("name"), dict) else item
    parts = {key: value for key, value in person.items() if isinstance(value, str)}
    if "family" in parts:
        return ", ".join(parts[key] for key in ("family", "given") if key in parts)
    return parts.get("name") or parts.get("literal") or ""
