from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.cli.prompting import saying_if_slow
from litgit.importing.originals.relinking import relink_originals
from litgit.sharing.listing import list_local_texts
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    with saying_if_slow("reading the files"):
        report = relink_originals(corpus, arguments.paths, copy=arguments.copy, notify=note)
    counts = Counter[str](item.status for item in report.items)
    if arguments.json:
        print_json(asdict(report))
    else:
        for item in sorted(report.items, key=lambda item: item.status):
            if item.status == "linked":
                say(f"linked    {item.id} -> {nearby(Path(item.path or ''))}")
            elif item.status == "missing":
                say(f"missing   {item.id}: {item.reason or f'it was imported as {item.name}'}")
        tally = f"{counts['linked']:,} linked, {counts['present']:,} here already, {counts['missing']:,} missing"
        say(f"{counted(len(report.items), 'original')}: {tally}")
        linked = {item.id for item in report.items if item.status != "missing"}
        if absent := sum(text.state == "absent" and text.id in linked for text in list_local_texts(corpus).texts):
            say(f"`litgit local restore` can now make {counted(absent, 'local text')}.")
    warn(report.warnings)
    return 1 if counts["missing"] else 0
