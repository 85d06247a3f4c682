import os
import sys
from argparse import Namespace

from litgit.cli.output import nearby, print_json, say, warn
from litgit.corpus.corpus import open_corpus
from litgit.viewing import VIEWER_VARIABLE, locate_original, open_original


def run(arguments: Namespace) -> int:
    place = locate_original(open_corpus(arguments.corpus), arguments.source, arguments.page)
    opened = None if arguments.print else open_original(place)
    at_page, warnings = bool(opened and opened.at_page), list(place.warnings)
    if opened and place.page and not at_page:
        advice = f"${VIEWER_VARIABLE} can name one that takes {{page}}."
        warnings.append(f"the viewer could not be told the page, so go to page {place.page} yourself. {advice}")
    if arguments.json:
        found = {"id": place.id, "path": str(place.path), "page": place.page, "at_page": at_page}
        print_json({**found, "command": opened.command if opened else None, "warnings": warnings})
    elif opened:
        say(f"Opened {nearby(place.path)}" + (f" at page {place.page}" if at_page else ""))
    elif sys.stdout.isatty():
        say(str(place.path))
    else:
        # For `$(litgit open --print ...)`, so the very bytes of the path.
        sys.stdout.buffer.write(os.fsencode(place.path) + b"\n")
    warn(warnings)
    return 0
