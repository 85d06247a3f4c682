"""Making the quotes of an old finding or card fit to commit, without losing or blessing any."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from litgit.claims.verifying.loose import LooseQuotes, loose_hash
from litgit.claims.verifying.quotations import Quotation
from litgit.claims.verifying.verifier import Judgement, Verifier, quotations_in
from litgit.convert.finishing import substitute
from litgit.corpus.accepted import parse_accepted
from litgit.corpus.layout import LOOSE_QUOTES, source_of
from litgit.importing.moving_in.lit_tools.state import Move
from litgit.text.cleaning import clean_line, clean_text
from litgit.text.wording import shorten

_HEADER = "hash\tfile\treason\n"
SET_ASIDE = "Quotes that could not be verified were set aside."


def slug_meant(name: str, slugs: Mapping[str, object]) -> str | None:
    """As lit-tools read a location: any part of one slug alone, in any case."""
    found = [slug for slug in slugs if name.lower() == slug.lower()] or [s for s in slugs if name.lower() in s.lower()]
    return name if name in slugs else found[0] if name and len(found) == 1 else None


class Quotes:
    """Make it once the sources are decided."""

    def __init__(self, move: Move) -> None:
        self._move = move
        loose = LooseQuotes((), move.substitutions)
        self._verifier = Verifier(move.tree, move.holdings.catalog, _Drafts(move), loose)

    def sifted(self, path: str, whole: str, target: str, text: str) -> str:
        """`text`, which is from the old file `path`, without the quotes that fail both rules."""
        # Quotes were copied with the control characters that pdftotext writes for glyphs, which the texts have lost.
        repairs = {glyph: new for glyph, new in self._move.substitutions.items() if not glyph.isprintable()}
        lines: list[str | None] = [*self._repointed(target, clean_text(substitute(text, repairs))).split("\n")]
        kept_in = None
        # Taking one quote out can change how its neighbours are read.
        while True:
            places = [at for at, line in enumerate(lines) if line is not None]
            text = "\n".join(line for line in lines if line is not None)
            judged = self._verifier.judge_all((target, one) for one in quotations_in(target, text.encode()))
            doubtful = [v for v in judged if v.check.status != "verified" and v.obstacle not in ("unlocated", "local")]
            failed = {v.quotation.line: v for v in doubtful if not self._verifier.passes_old_rule(v.quotation)}
            if not failed:
                break
            for line, verdict in failed.items():
                kept_in = self._move.keep(path, whole)
                fault = "it cannot be checked" if verdict.obstacle == "source" else "it fails lit-tools' rule too"
                why = f"{fault}: {verdict.explanation}"
                self._move.set_aside(path, whole, _what(whole, verdict, lines[places[line - 1]]), why)
                _take_out(lines, places[line - 1], verdict.quotation)
        for verdict in doubtful:
            self._list_as_loose(target, verdict)
        notice = f"\n*{SET_ASIDE} The old file is `{kept_in}`.*\n"
        return text.rstrip("\n") + "\n" + (notice if kept_in else "")

    def cites_new_text(self, target: str, text: str) -> bool:
        """Whether this move brings a text that the old file quotes."""
        move, names = self._move, set[str]()
        for quotation in quotations_in(target, clean_text(text).encode()) if move.texts else ():
            names |= {quotation.source.strip(" `*[]@"), *(cited.name for cited in quotation.cited)}
        meant = {move.ids.get(slug_meant(name, move.ids) or "") or move.ids_by_key.get(name) for name in names}
        return bool(({*meant, source_of(target)}) & move.texts.keys())

    def _list_as_loose(self, target: str, verdict: Judgement) -> None:
        move, hashed = self._move, loose_hash(target, verdict.quotation.words, verdict.obstacle)
        listed, why = move.current(LOOSE_QUOTES) or _HEADER, shorten(clean_line(verdict.explanation), 240)
        if hashed not in parse_accepted(listed):
            row = f"{hashed}\t{target}\t{verdict.obstacle or verdict.check.status} when it moved in"
            move.write(LOOSE_QUOTES, f"{listed.rstrip()}\n{row}\n")
        move.warnings.append(f"{verdict.place}: kept as a warning, since it passes only lit-tools' looser rule: {why}")

    def _repointed(self, target: str, text: str) -> str:
        """With the whole id wherever litgit would take an old name for another source's, or for several."""
        move, edits = self._move, dict[int, tuple[int, str]]()
        starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text)]
        for quotation in quotations_in(target, text.encode()):
            names = [(cited.name, cited.start) for cited in quotation.cited if not cited.doubt]
            if quotation.is_hit:
                names += [(name.strip(" `*[]@"), -1) for name in re.split("[,;]", quotation.source)]
            for name, before in names:
                by_slug = move.ids.get(slug_meant(name, move.ids) or "")
                by_key = move.ids_by_key.get(name)
                meant = (by_key or by_slug) if before < 0 else (by_slug or by_key)
                if not meant or self._verifier.candidates(name) == [meant]:
                    continue
                if before < 0:
                    cell = re.compile(rf"(?<![\w-]){re.escape(name)}(?=[ `*\]]*[|,;])")
                    found = cell.search(text, starts[quotation.line - 1], starts[quotation.line])
                    start = found.start() if found else -1
                else:
                    start = text.rfind(name, text.rfind("\n", 0, before) + 1, before)
                edits |= {start: (len(name), meant)} if start >= 0 else {}
        for start, (length, meant) in sorted(edits.items(), reverse=True):
            text = text[:start] + meant + text[start + length :]
        return text


class _Drafts(Mapping[str, bytes]):
    """The new texts that can be quoted, each read only when it is."""

    def __init__(self, move: Move) -> None:
        catalog = move.holdings.catalog
        self._paths: dict[str, Path] = {id_: p for id_, p in move.texts.items() if catalog[id_].fulltext != "rejected"}

    def __getitem__(self, source_id: str) -> bytes:
        return self._paths[source_id].read_bytes()

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


def _what(whole: str, verdict: Judgement, line: str | None) -> str:
    """The line is the old file's, where the quote can be found there."""
    for words in (line, verdict.quotation.words.partition("\n")[0]):
        if words and (at := whole.find(words)) >= 0:
            return f"the quote on line {whole.count(chr(10), 0, at) + 1}"
    return "a quote"


def _take_out(lines: list[str | None], at: int, quotation: Quotation) -> None:
    """A hit goes with its row. In prose only the quoted words go, if it is clear where they end."""
    end = at + quotation.words.count("\n") + 1
    passage = "\n".join(line or "" for line in lines[at:end])
    quoted = r"[\s>]+".join(map(re.escape, quotation.words.split()))
    rest, count = re.subn(rf"""["“„«‘']\s*{quoted}\s*["”“»’']""", "(quote set aside)", passage, count=1)
    lines[at:end] = [rest if count and quoted and not quotation.is_hit else None, *[None] * (len(lines[at:end]) - 1)]
