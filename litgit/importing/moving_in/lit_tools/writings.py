"""Findings, cards and the map."""

import json
import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from litgit.checks.files.budgets import check_tokens
from litgit.checks.files.front_matter import fields_of
from litgit.claims.verifying.verifier import quotations_in
from litgit.corpus.layout import notes_path
from litgit.importing.moving_in.lit_tools.folder import OldFolder
from litgit.importing.moving_in.lit_tools.quotes import SET_ASIDE, Quotes, slug_meant
from litgit.importing.moving_in.lit_tools.state import Move, digest, plain_name
from litgit.importing.moving_in.lit_tools.works import OldWork
from litgit.knowledge.drafting import is_untouched
from litgit.knowledge.guides import Kind, guide_path, parse_guide, split_front_matter
from litgit.text.wording import counted

_NO_CARDS = ("corpus-map.md", "glossary.md", "traps.md", "candidates.md", "wanted.md")
_HEADING = re.compile(r"^(#{1,6})[ \t]+(.*?)[ \t#]*$", re.MULTILINE)
_FIELD = re.compile(r"^[-*+][ \t]+\*\*([^*\n]{1,60}?):?\*\*:?[ \t]*", re.MULTILINE)
_SECTIONS = {"what": "Results and limits", "dialect": "Vocabulary", "route here for": "Route here for"}
_IN_THE_RECORD = re.compile(r"\s*\*\*(?:tradition|ocr)\b")
_SHORT = "without some quotes"
_GOES_ON = "\n\n*This goes on in notes.md, since it is over its budget.*\n"


class Writings:
    def __init__(self, old: OldFolder, works: list[OldWork]) -> None:
        self._slugs = {work.slug: work for work in works if work.slug}
        self._findings = {name: path for name, path in old.files("findings", ".md").items() if old.text(path)}
        self._cards: list[tuple[str, str]] = []
        for name, path in old.files("index", ".md").items():
            if name.lower() not in _NO_CARDS and (text := old.text(path)):
                stated = fields_of(split_front_matter(text)).get("slug", (0, ""))[1]
                if slug := next((s for s in (posixpath.basename(name)[:-3], stated) if s in self._slugs), None):
                    self._cards.append((slug, path))
                else:
                    old.leave(path, "the file", "it is the card of no work in the folder")
        texts = (old.text(path) or "" for path in self._findings.values())
        quotations = [one for text in texts for one in quotations_in("findings/old.md", text.encode())]
        names = {cited.name or one.source for one in quotations for cited in one.cited}
        self.cited = {slug for slug, _ in self._cards} | {slug_meant(name, self._slugs) or "" for name in names}
        self.cited |= {slug for slug, work in self._slugs.items() if work.key in names}

    def move(self, move: Move) -> None:
        quotes = Quotes(move)
        _move_map(move, quotes)
        for slug, path in self._cards:
            if slug not in move.ids:
                move.old.leave(path, "the file", "its source was skipped")
            else:
                _move_card(move, quotes, move.ids[slug], path)
        for name, path in self._findings.items():
            text = move.old.text(path) or ""
            redone = _to_redo(move, quotes, path, _names(name, text))
            if redone or move.fresh(path):
                target = redone or _free_name(move, name, text)
                finding = quotes.sifted(path, text, target, text)
                move.settle(path, text, target, finding)
                _note_if_short(move, path, finding)


def _move_card(move: Move, quotes: Quotes, source_id: str, path: str) -> None:
    target, text = guide_path(source_id, "card"), move.old.text(path) or ""
    redone = _to_redo(move, quotes, path, [target])
    if redone or move.fresh(path):
        card = quotes.sifted(path, text, target, _with_own_keys(move, source_id, text))
        fitted = _fitted(move, source_id, "card", card, anew=bool(redone))
        move.settle(path, text, target, fitted, source_id)
        if fitted == card:
            _note_if_short(move, path, card)


def _note_if_short(move: Move, path: str, written: str) -> None:
    if SET_ASIDE in written:
        move.note_moved(f"{path} {_SHORT}", written)


def _to_redo(move: Move, quotes: Quotes, path: str, targets: Sequence[str]) -> str | None:
    """The file that lost quotes for want of a text which has come now, if nobody has edited it since."""
    text = move.old.text(path) or ""
    if move.is_new(path, text) or not quotes.cites_new_text(targets[0], text):
        return None
    short = [target for target in targets if SET_ASIDE in move.current(target)]
    untouched = next((one for one in short if not move.is_new(f"{path} {_SHORT}", move.current(one))), None)
    if short and not untouched:
        why = f"a text that it cites has come, but {short[-1]} holds other work by now. Put the quotes back by hand"
        move.set_aside(path, text, "the quotes that were set aside", why)
    return untouched


def _names(name: str, text: str) -> list[str]:
    stem = f"findings/{plain_name(name[:-3])}"
    return [f"{stem}.md", f"{stem}-lit-tools.md", f"{stem}-{digest(text)[:8]}.md"]


def _free_name(move: Move, name: str, text: str) -> str:
    """A finding of that name may be another claim's, or have been worked on since."""
    taken = {path.casefold() for path in (*move.tree.paths(), *move.files) if path.startswith("findings/")}
    names = _names(name, text)
    return next((path for path in names if path.casefold() not in taken or move.current(path) == text), names[-1])


def _with_own_keys(move: Move, source_id: str, card: str) -> str:
    """With the hash of the text whose lines it cites, so that drift is seen."""
    parts = split_front_matter(card)
    own = {"id": source_id, "text_sha256": move.holdings.catalog[source_id].text_sha256}
    front = re.sub(r"(?m)^(id|text_sha256):", r"lit_tools_\1:", parts.front or "")
    keys = "".join(f"{key}: {value}\n" for key, value in own.items() if value)
    return f"---\n{keys}{front}---\n\n{parts.body.lstrip(chr(10))}"


def _fitted(move: Move, source_id: str, kind: Kind, text: str, *, anew: bool = False) -> str:
    """Joined to the guide that is there, and cut to its budget. The rest goes into the notes."""
    path = guide_path(source_id, kind)
    here, parts = "" if anew else move.current(path), split_front_matter(text)
    if parts.body.strip() in here:
        return here
    start = ""
    if parse_guide(kind, path, here).text and not (kind == "route" and is_untouched(source_id, here)):
        start = f"{here.rstrip()}\n\n## Merged from another record of this work (lit-tools)\n\n"
        text = f"```yaml\n{parts.front or ''}```\n\n{parts.body.strip()}\n"

    def fits(written: str) -> bool:
        return all(p.severity != "error" for p in check_tokens(path, start + written, move.corpus.settings.budgets))

    if fits(text):
        return start + text
    # The last place that fits, between paragraphs or items. A quotation is never cut in two.
    body_start = text.find(parts.body.strip()[:200])
    cuts = [found.end() for found in re.finditer(r"\n(?=\n|#|[-*+] |\d+[.)] )", text) if found.end() > body_start]
    cuts.insert(0, body_start)
    cut = cuts[max(0, bisect_left(cuts, True, key=lambda at: not fits(text[:at].rstrip() + _GOES_ON)) - 1)]
    if not fits(text[:cut].rstrip() + _GOES_ON):
        cut = 0
    notes = f"{move.current(notes_path(source_id)).rstrip()}\n\n## The rest of the {kind} from lit-tools\n\n"
    move.write(notes_path(source_id), (notes + text[cut:].strip()).lstrip() + "\n")
    move.warnings.append(f"{path} would be over its budget, so its end is in notes.md, where no quote is checked.")
    return (start + text[:cut].rstrip() + _GOES_ON).lstrip() if cut or not start else here


def _move_map(move: Move, quotes: Quotes) -> None:
    path = move.old.path("index", "CORPUS-MAP.md")
    if not (text := move.old.text(path)):
        return
    for name, group, body in _blocks(text):
        slug = slug_meant(name.strip("`* ").replace("\\_", "_"), move.ids) if group is not None else None
        if not body.strip() or not move.is_new(f"{path} {name}", body):
            continue
        if slug is None:
            why = "it is the block of no work in the folder" if group is not None else "litgit has no place for it"
            move.set_aside(path, text, f"the text under {name!r}" if name else "its opening", why)
        else:
            source_id, target = move.ids[slug], guide_path(move.ids[slug], "route")
            route = quotes.sifted(path, text, target, _route(source_id, group or "", body))
            move.write(target, _fitted(move, source_id, "route", route))
        move.note_moved(f"{path} {name}", body)
    routes = sum(name.endswith("/route.md") for name in move.files)
    move.tell(path, "added" if routes else "unchanged", reason=counted(routes, "route") if routes else None)


def _blocks(text: str) -> Iterator[tuple[str, str | None, str]]:
    """Each heading; for a work's block, the free heading above it; and what stands under it."""
    headings, group = [found for found in _HEADING.finditer(text) if len(found[1]) <= 3], ""
    yield "", None, text[: headings[0].start()] if headings else text
    for found, following in zip(headings, [*headings[1:], None], strict=False):
        body = re.sub(r"\n-{3,}\s*\Z", "", text[found.end() : following.start() if following else None])
        yield found[2], group if len(found[1]) == 3 else None, body
        group = found[2] if len(found[1]) == 2 else group


def _route(source_id: str, group: str, block: str) -> str:
    """Its key, tradition and quality are in the record. Any other field becomes a section."""
    opening, *fields = _FIELD.split(block)
    sections = [opening.strip()]
    for name, written in zip(fields[::2], fields[1::2], strict=True):
        value = re.sub(r"\n[ \t]+(?![ \t]|[-*+] )", " ", written.strip())
        if name.lower() == "key":
            sections += (part.strip() for part in re.split("[·\n]", value)[1:] if not _IN_THE_RECORD.match(part))
        elif value:
            sections.append(f"## {_SECTIONS.get(name.lower(), name)}\n\n{value}")
    heading = f"group: {json.dumps(group, ensure_ascii=False)}\n" if group else ""
    return f"---\nid: {source_id}\n{heading}---\n\n" + "\n\n".join(filter(None, sections)) + "\n"
