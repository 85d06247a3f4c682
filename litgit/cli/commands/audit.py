from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from typing import Any

from litgit.cli.output import print_json, say
from litgit.cli.prompting import progress_bar
from litgit.convert.comparing import Comparison
from litgit.corpus.corpus import open_corpus
from litgit.importing.originals.auditing import AuditItem, audit_sources
from litgit.text.wording import counted, page_ranges, shorten, some_of

_LOSSES_SHOWN = 3


def run(arguments: Namespace) -> int:
    corpus = open_corpus(arguments.corpus)
    with progress_bar("Auditing") as progress:
        items = audit_sources(
            corpus, arguments.sources, password=arguments.password, jobs=arguments.jobs, progress=progress
        )
    counts = Counter[str](item.status for item in items)
    if arguments.json:
        print_json({"items": list(map(_as_json, items))})
    else:
        for item in items:
            quality = f" [{item.quality}]" if item.quality not in (None, "ok") else ""
            say(f"{item.status:9} {item.id}{quality}" + (f": {item.reason}" if item.reason else ""))
            for line in _losses(item.comparison, arguments.all_losses) if item.comparison else ():
                say(f"  {line}")
        tally = f"{counts['whole']:,} whole, {counts['losses']:,} with losses, {counts['unchecked']:,} unchecked"
        say(f"{counted(len(items), 'source')}: {tally}")
        say("Where the two engines differ, either may be wrong. The order of lines and columns was not compared.")
    return 0 if items and counts["whole"] == len(items) else 1


def _losses(found: Comparison, all_losses: bool) -> list[str]:
    lines = [f"lost {page_ranges(found.lost_pages)}"] if found.lost_pages else []
    if found.losses:
        lines.append(f"lost {found.lost_words:,} of {counted(found.words, 'word')}:")
        shown = found.losses if all_losses else sorted(found.losses, key=lambda loss: -len(loss.words))[:_LOSSES_SHOWN]
        for loss in shown:
            place = f"page {loss.page}: " if loss.page else ""
            lines.append(f"  {place}{shorten(' '.join(loss.words), 50)}  (in: {shorten(loss.line, 70)})")
        if more := len(found.losses) - len(shown):
            lines.append(f"  and in {counted(more, 'more line')}; --all-losses shows them")
    for line in found.jumbled if all_losses else found.jumbled[:1]:
        others = f" (and {len(found.jumbled) - 1:,} more)" if len(found.jumbled) > 1 and not all_losses else ""
        lines.append(
            f"words out of order{f' on page {line.page}' if line.page else ''}: {shorten(line.line, 70)}{others}"
        )
    if found.lost_symbols:
        symbols = some_of([f"{count:,} of {symbol}" for symbol, count in found.lost_symbols.items()], 8)
        lines.append(
            f"lost symbols: {symbols}" + (f"; see {page_ranges(found.symbol_pages)}" if found.symbol_pages else "")
        )
    if found.unchecked_lines:
        lines.append(
            f"not checked, since the second engine could not read them: {counted(found.unchecked_lines, 'line')}"
        )
    if found.unchecked_pages:
        lines.append(f"not checked, having no text layer to compare: {page_ranges(found.unchecked_pages)}")
    return lines


def _as_json(item: AuditItem) -> dict[str, Any]:
    found = {**asdict(item.comparison), "lost_words": item.comparison.lost_words} if item.comparison else {}
    return {**{key: value for key, value in vars(item).items() if key != "comparison"}, **found}
