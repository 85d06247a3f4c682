"""A new file in a repository's own form: from its template, or from what its files have in common."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import mean

from litgit.libraries.manifest import BookEntry
from litgit.libraries.markdown import Markdown, Part, is_unwritten, to_write
from litgit.libraries.reference import FRAMEWORKS, WORKED_EXAMPLE
from litgit.skill.book import Chapter
from litgit.skill.markdown.escaping import as_text, as_yaml
from litgit.skill.markdown.templates import GUIDANCE, chapter_blocks
from litgit.skill.naming import byline, title_of, titled
from litgit.skill.scaffolding.house_style import HouseStyle, is_usual
from litgit.text.cleaning import clean_line
from litgit.text.folding import fold

_LABEL = re.compile(r"\*\*([^*\n]{1,40}?)(?::\*\*|\*\*:)")
_NUMBERING = re.compile(r"\d+[.)]\s+")
_FIELD = re.compile(r"([A-Za-z_][\w-]*):(.*)")
_PLACEHOLDER = re.compile(
    r"<!--(?P<comment>.*?)-->|\{\{([^{}\n]+)\}\}|\{([^{}\n]+)\}|<(?!/|br\b|hr\b|details\b|summary\b|\w+[:@])([^<>=\n]+)>"
    r"|(?<![\[\]])\[([^\[\]\n]{2,})\](?![(\[:\]])|\b(TODO|TBD)\b",
    re.DOTALL,
)


def from_template(template: str, entry: BookEntry) -> str:
    """What is known of the book fills its placeholders. The others, and its guidance, become marks."""
    document = Markdown(template)
    body = Markdown(document.body)
    starts = [part.start - 1 for part in body.parts]
    blocks = [_filled("\n".join(body.lines[: starts[0] if starts else None]), entry)]
    if all(part.level > 1 for part in body.parts) and not any(_known(key, entry) for key in _fields(document)):
        blocks.insert(0, f"# {as_text(titled(entry))}")
    for part, end in zip(body.parts, [*starts[1:], len(body.lines)], strict=False):
        text = "\n".join(body.lines[part.start : end]).strip("\n")
        heading, filled = _filled(body.lines[part.start - 1], entry), _filled(text, entry)
        if part.level == 1:
            is_general = heading == body.lines[part.start - 1] and part == body.parts[0]
            blocks += [f"# {as_text(titled(entry))}" if is_general else heading, filled]
        elif filled != text or is_unwritten(text) or (end < part.end and not text.strip()):
            blocks += [heading, filled]
        elif re.search(r"^\s*(?:[|>]|```|[-*+] \*\*)", text, re.MULTILINE):
            blocks += [heading, text, _mark_under(part.title)]
        else:
            blocks += [heading, _mark(text) if text.strip(" \n-.…") else _mark_under(part.title)]
    written = "\n\n".join(block for block in blocks if block.strip())
    written += "\n" if is_unwritten(written) else f"\n\n{_mark(GUIDANCE[FRAMEWORKS])}\n"
    return _front_matter(_fields(document), entry, keep_values=True) + written


def from_fellows(house: HouseStyle, entry: BookEntry, chapters: Sequence[Chapter]) -> str:
    """The fields, labels and headings that most of them have, in their order."""
    fellows = [Markdown(text) for text in house.fellows.values()]
    are_named_by_path = is_usual([path.endswith(title_of(text) or "?") for path, text in house.fellows.items()])
    title = entry.reference if are_named_by_path else as_text(titled(entry))
    blocks = [f"# {title}", _labels(fellows, entry)]
    sections = [[part for part in fellow.parts if part.level == 2] for fellow in fellows]
    shared = _shared([[_key(part) for part in parts] for parts in sections])
    own = [(at / len(parts), p) for parts in sections for at, p in enumerate(parts) if _key(p) not in shared]
    placed = [(place, _section(key, sections, entry, chapters)) for key, place in shared.items()]
    if len(own) >= len(fellows) * max(2, len(shared)) or not shared:
        numbered = is_usual([bool(_NUMBERING.match(part.title)) for _, part in own])
        placed.append((mean([place for place, _ in own] or [0]), chapter_blocks(chapters, "##", numbered=numbered)))
    blocks += [block for _, section in sorted(placed, key=lambda one: one[0]) for block in section]
    fields = dict.fromkeys(_shared([list(_fields(fellow)) for fellow in fellows]), "")
    return _front_matter(fields, entry) + "\n\n".join(filter(None, blocks)) + "\n"


def _shared(lists: Sequence[Sequence[str]]) -> dict[str, float]:
    """What more than half of them have, in order, with its mean place from 0 to 1."""
    places: dict[str, list[float]] = {}
    for keys in lists:
        for key in dict.fromkeys(keys):
            places.setdefault(key, []).append(keys.index(key) / len(keys))
    usual = {key: mean(found) for key, found in places.items() if len(found) * 2 > len(lists)}
    return dict(sorted(usual.items(), key=lambda item: item[1]))


def _key(part: Part) -> str:
    return fold(re.split(r" [—–(]|: ", _NUMBERING.sub("", part.title, count=1))[0])


def _section(key: str, sections: Sequence[Sequence[Part]], entry: BookEntry, chapters: Sequence[Chapter]) -> list[str]:
    titles = Counter(part.title for parts in sections for part in parts if _key(part) == key)
    title, count = titles.most_common(1)[0]
    title = title if count > 1 else re.split(r" [—–]|: ", title)[0]
    if key == fold(WORKED_EXAMPLE) and entry.depth == "reference":
        return []
    return [f"## {title}", _mark_under(title), *(chapter_blocks(chapters, "###") if key == fold(FRAMEWORKS) else ())]


def _labels(fellows: Sequence[Markdown], entry: BookEntry) -> str:
    """The bold labels above the first section, on one line or on a line each as they have them."""
    heads = [one.prose[: next((p.start - 1 for p in one.parts if p.level > 1), 12)] for one in fellows]
    lines = [line for head in heads for line in head if _LABEL.match(line)]
    labels = [[label for line in head if line in lines for label in _LABEL.finditer(line)] for head in heads]
    spellings = Counter((fold(label[1]).rstrip("s"), label[0], label[1]) for found in labels for label in found)
    written = []
    for key in _shared([[fold(label[1]).rstrip("s") for label in found] for found in labels]):
        _, spelt, name = next(one for one, _ in spellings.most_common() if one[0] == key)
        known = _known(name, entry)
        written.append(f"{spelt} {as_text(known) if known else _mark(f'{name}, as the other files give it')}")
    return (" | " if is_usual([" | **" in line for line in lines]) else "\n").join(written)


def _fields(document: Markdown) -> dict[str, str]:
    """The front matter's top-level keys, each with all that follows its colon."""
    fields: dict[str, str] = {}
    for line in (document.front_matter or "").splitlines():
        if found := _FIELD.match(line):
            fields[found[1]] = found[2]
        elif fields:
            fields[next(reversed(fields))] += f"\n{line}"
    return fields


def _front_matter(fields: dict[str, str], entry: BookEntry, *, keep_values: bool = False) -> str:
    lines = []
    for key, value in fields.items():
        known = _known(key, entry)
        is_fixed = keep_values and value.strip(" \"'") and not re.search(r"[{<]|TODO|TBD|YYYY", value)
        if known or not is_fixed:
            is_number = known and known.isdecimal() and key != "title"
            value = f" {known if is_number else as_yaml(known or _mark(key))}"
        lines.append(f"{key}:{value}\n")
    return f"---\n{''.join(lines)}---\n\n" if lines else ""


def _known(name: str, entry: BookEntry) -> str | None:
    source = ", ".join(filter(None, (byline(entry), entry.title))) + (f" ({entry.year})" if entry.year else "")
    facts = {
        **dict.fromkeys(("title", "book", "fulltitle"), entry.title),
        **dict.fromkeys(("author", "authorname"), byline(entry)),
        "source": source,
        "year": entry.year,
        "slug": entry.slug,
        "format": entry.format,
        "page": entry.pages,
        "section": entry.sections,
        "depth": entry.depth,
    }
    value = facts.get(re.sub("^book(?=..)", "", fold(name)).removesuffix("s"))
    return str(value) if value else None


def _filled(text: str, entry: BookEntry) -> str:
    def fill(found: re.Match[str]) -> str:
        name = next(group for group in found.groups() if group is not None)
        known = None if found["comment"] is not None else _known(name, entry)
        return as_text(known) if known else _mark(name)

    # Code keeps its braces.
    pieces = re.split(r"(```.*?```|`[^`\n]*`)", text, flags=re.DOTALL)
    return "".join(piece if at % 2 else _PLACEHOLDER.sub(fill, piece) for at, piece in enumerate(pieces))


def _mark_under(heading: str) -> str:
    known = next((what for name, what in GUIDANCE.items() if name.casefold() in heading.casefold()), None)
    return to_write(known or "what belongs under this heading, as the other files have it")


def _mark(words: str) -> str:
    return to_write(clean_line(words).replace("[", "(").replace("]", ")").replace("|", "/") or "what belongs here")
