import shutil
import sys
from argparse import Namespace
from dataclasses import asdict

from litgit.cli.output import print_json, say, warn
from litgit.corpus.corpus import open_corpus
from litgit.corpus.sources import Source, list_sources
from litgit.text.names import family_name
from litgit.text.wording import shorten

_WIDEST_ID, _WIDEST_AUTHORS, _NARROWEST_TITLE = 44, 24, 30


def run(arguments: Namespace) -> int:
    listing = list_sources(open_corpus(arguments.corpus), arguments.words)
    warn([f"{source.id} is not listed: {source.reason}. See `litgit check`." for source in listing.unreadable])
    if arguments.json:
        records = [dict(source.record.fields) for source in listing.sources]
        print_json(
            {"sources": records, "unreadable": list(map(asdict, listing.unreadable)), "coverage": listing.coverage}
        )
    else:
        _print_table(listing.sources)
        say(f"{len(listing.sources):,} listed, of {listing.coverage}" if arguments.words else listing.coverage)
    return 1 if listing.unreadable or (arguments.words and not listing.sources) else 0


def _print_table(sources: list[Source]) -> None:
    authors = [shorten(_authors(source), _WIDEST_AUTHORS) for source in sources]
    id_width = min(_WIDEST_ID, max((len(source.id) for source in sources), default=0))
    authors_width = max(map(len, authors), default=0)
    for source, names in zip(sources, authors, strict=True):
        state = {"text": "text", "stub": "stub"}.get(source.text.kind, "none")
        start = (
            f"{source.id:{id_width}}  {state}  {source.record.number('year') or 'n.d.':>4}  {names:{authors_width}}  "
        )
        title = source.record.text("title") or ""
        room = max(_NARROWEST_TITLE, shutil.get_terminal_size().columns - len(start))
        say(start + (shorten(title, room) if sys.stdout.isatty() else title))


def _authors(source: Source) -> str:
    families = [family_name(author) for author in source.record.texts("authors")[:3]]
    return f"{families[0]} et al." if len(families) > 2 else " & ".join(families) or "?"
