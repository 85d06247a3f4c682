import shutil
import sys
from argparse import Namespace
from dataclasses import asdict
from importlib import import_module

from litgit.cli.output import print_json, say, warn
from litgit.cli.selecting import selection_from
from litgit.corpus.corpus import open_corpus
from litgit.corpus.retractions import retraction_of
from litgit.corpus.selection import describe_unjudged, people_of
from litgit.corpus.sources import Listing, Source, list_sources
from litgit.errors import LitgitError
from litgit.text.names import family_name
from litgit.text.wording import shorten

_WIDEST_ID, _WIDEST_KEY, _WIDEST_AUTHORS, _NARROWEST_TITLE = 44, 30, 24, 30


def run(arguments: Namespace) -> int:
    if arguments.zotero is not None or arguments.pick is not None:
        status: int = import_module("litgit.cli.commands.list_zotero").run(arguments)
        return status
    if arguments.zotero_base is not None:
        raise LitgitError("--zotero-base goes with --zotero")
    corpus, selection = open_corpus(arguments.corpus), selection_from(arguments)
    order = {"sort": arguments.sort, "reverse": arguments.reverse, "limit": arguments.limit or None}
    listing = list_sources(corpus, arguments.words, selection, **order)
    narrowed = bool(arguments.words or selection)
    if arguments.json:
        print_json(_as_json(listing))
    else:
        _print_table(listing.sources, with_tokens=arguments.sort == "tokens")
        say(_summary(listing, narrowed))
    warn([f"{source.id} is not listed: {source.reason}. See `litgit check`." for source in listing.unreadable])
    warn(describe_unjudged(listing.unjudged))
    return 1 if listing.unreadable or (narrowed and not listing.sources) else 0


def _as_json(listing: Listing) -> dict[str, object]:
    return {
        "sources": [source.record.fields for source in listing.sources],
        "retracted": {source.id: how for source in listing.sources if (how := retraction_of(source.record))},
        "unreadable": list(map(asdict, listing.unreadable)),
        "coverage": listing.coverage,
        "matches": listing.matches,
        "truncated": listing.matches > len(listing.sources),
        "unjudged": listing.unjudged,
    }


def _summary(listing: Listing, narrowed: bool) -> str:
    shown = len(listing.sources)
    if shown < listing.matches:
        return f"{shown:,} listed and {listing.matches - shown:,} more cut by --limit, of {listing.coverage}"
    return f"{shown:,} listed, of {listing.coverage}" if narrowed else listing.coverage


def _print_table(sources: list[Source], *, with_tokens: bool) -> None:
    keys = [key if (key := source.record.text("bib_key")) and key != source.id else "" for source in sources]
    columns = [
        _padded([source.id for source in sources], _WIDEST_ID),
        *([_padded(keys, _WIDEST_KEY)] if any(keys) else []),
        [source.text.kind if source.text.kind in ("text", "stub") else "none" for source in sources],
        *([[_number(source, "token_count", "-", "9,") for source in sources]] if with_tokens else []),
        [_number(source, "year", "n.d.", "4") for source in sources],
        _padded([shorten(_authors(source), _WIDEST_AUTHORS) for source in sources], _WIDEST_AUTHORS),
    ]
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    for source, *cells in zip(sources, *columns, strict=True):
        start, title = "  ".join(cells) + "  ", source.record.text("title") or ""
        start += f"[{how.partition(' (')[0]}] " if (how := retraction_of(source.record)) else ""
        say(start + (shorten(title, max(_NARROWEST_TITLE, width - len(start))) if width else title))


def _padded(cells: list[str], widest: int) -> list[str]:
    width = min(widest, max(map(len, cells), default=0))
    return [cell.ljust(width) for cell in cells]


def _number(source: Source, key: str, unknown: str, layout: str) -> str:
    number = source.record.number(key)
    return unknown.rjust(len(format(0, layout))) if number is None else format(number, layout)


def _authors(source: Source) -> str:
    families = [family_name(author) for author in people_of(source.record)[:3]]
    if len(families) > 2 or (families and source.record.fields.get("more_authors")):
        return f"{families[0]} et al."
    return " & ".join(families) or "?"
