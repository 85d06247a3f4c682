import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from litgit.cli.options.filters import has_filters, selection_from
from litgit.cli.output import print_json, say, say_each, terminal_width, warn
from litgit.corpus.catalog import Entry, entry_of
from litgit.corpus.corpus import Corpus, open_corpus
from litgit.corpus.coverage import describe_coverage, living_sources
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.text.wording import shorten

if TYPE_CHECKING:
    from litgit.corpus.sources import Listing

_WIDEST_ID, _WIDEST_KEY, _WIDEST_BYLINE, _NARROWEST_TITLE = 44, 30, 24, 20


def run(arguments: Namespace) -> int:
    if arguments.zotero is not None or arguments.pick is not None:
        status: int = import_module("litgit.cli.commands.list_zotero").run(arguments)
        return status
    if arguments.zotero_base is not None:
        raise LitgitError("--zotero-base goes with --zotero")
    corpus, is_narrowed = open_corpus(arguments.corpus), bool(arguments.words) or has_filters(arguments)
    if is_narrowed or arguments.json or arguments.sort != "id" or arguments.reverse or arguments.limit:
        return _list_from_records(corpus, arguments, is_narrowed)
    entries, states = living_sources(WorkTree(corpus), brief=True)
    readable = [entry for entry in entries if not entry.fault]
    _print_table(readable, [states[entry.id].kind for entry in readable])
    say(describe_coverage([state.kind for state in states.values()]))
    warn([_not_listed(entry.id, entry.fault) for entry in entries if entry.fault])
    return int(len(readable) < len(entries))


def _list_from_records(corpus: Corpus, arguments: Namespace, is_narrowed: bool) -> int:
    from litgit.corpus.selection import describe_unjudged
    from litgit.corpus.sources import list_sources

    order = {"sort": arguments.sort, "reverse": arguments.reverse, "limit": arguments.limit or None}
    listing = list_sources(corpus, arguments.words, selection_from(arguments), **order)
    if arguments.json:
        print_json(_as_json(listing))
    else:
        _print_table(
            [entry_of(source.id, source.record) for source in listing.sources],
            [source.text.kind for source in listing.sources],
            [source.record.number("token_count") for source in listing.sources if arguments.sort == "tokens"],
        )
        say(_summary(listing, is_narrowed))
    warn([_not_listed(source.id, source.reason) for source in listing.unreadable])
    warn(describe_unjudged(listing.unjudged))
    return 1 if listing.unreadable or (is_narrowed and not listing.sources) else 0


def _not_listed(source: str, reason: str) -> str:
    return f"{source} is not listed: {reason}. See `litgit check`."


def _as_json(listing: "Listing") -> dict[str, object]:
    from litgit.corpus.retractions import retraction_of

    return {
        "sources": [source.record.fields for source in listing.sources],
        "retracted": {source.id: how for source in listing.sources if (how := retraction_of(source.record))},
        "unreadable": list(map(vars, listing.unreadable)),
        "coverage": listing.coverage,
        "matches": listing.matches,
        "truncated": listing.matches > len(listing.sources),
        "unjudged": listing.unjudged,
    }


def _summary(listing: "Listing", is_narrowed: bool) -> str:
    shown = len(listing.sources)
    if shown < listing.matches:
        return f"{shown:,} listed and {listing.matches - shown:,} more cut by --limit, of {listing.coverage}"
    return f"{shown:,} listed, of {listing.coverage}" if is_narrowed else listing.coverage


def _print_table(entries: Sequence[Entry], kinds: Sequence[str], tokens: Sequence[int | None] = ()) -> None:
    keys = [key if (key := entry.bib_key) and key != entry.id else "" for entry in entries]
    bylines = _padded([shorten(entry.byline or "?", _WIDEST_BYLINE) for entry in entries], _WIDEST_BYLINE)
    columns = [
        _padded([entry.id for entry in entries], _WIDEST_ID),
        *([_padded(keys, _WIDEST_KEY)] if any(keys) else []),
        [kind if kind in ("text", "stub") else "none" for kind in kinds],
        *([[("-" if count is None else f"{count:,}").rjust(9) for count in tokens]] if tokens else []),
        ["n.d." if entry.year is None else str(entry.year).rjust(4) for entry in entries],
        bylines,
        [f"[{entry.retracted.partition(' (')[0]}] " if entry.retracted else "" for entry in entries],
    ]
    width = terminal_width() if sys.stdout.isatty() else None
    if width and entries and sum(len(column[0]) + 2 for column in columns) + _NARROWEST_TITLE > width:
        columns.remove(bylines)  # an id mostly starts with the author, and wrapped rows are hard to read
    starts, titles = map("  ".join, zip(*columns, strict=True)), [entry.title or "" for entry in entries]
    rows = zip(starts, titles, strict=True)
    if width:
        say_each([start + shorten(title, max(_NARROWEST_TITLE, width - len(start))) for start, title in rows])
    else:
        say_each([start + title for start, title in rows])


def _padded(cells: list[str], widest: int) -> list[str]:
    width = min(widest, max(map(len, cells), default=0))
    return [cell.ljust(width) for cell in cells]
