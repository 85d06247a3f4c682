"""A corpus with candidates, and the commands of the gate run in this process."""

import contextlib
import gc
import io
import json
import signal

from litgit.cli import main
from litgit.corpus.corpus import open_corpus
from litgit.expand.queue.reading import marked

QUEUE = "index/CANDIDATES.md"


def work(letter, seeds=1, **fields):
    """Its ref is the letter, ten times."""
    row = {"id": letter * 12, "title": f"Tides of the basin called {letter * 5}", "year": 2001}
    return {**row, "authors": ["Berg, Ola"], "seeds_back": [f"seed{n}" for n in range(seeds)], **fields}


def offer(corpus, *works):
    corpus.write("index/candidates.jsonl", "".join(json.dumps(one) + "\n" for one in works))


def expand(corpus, *words, status=0, commit=False):
    flags = ["--json", "--corpus", str(corpus.path), *([] if commit else ["--no-commit"])]
    handlers, threshold = {s: signal.getsignal(s) for s in (signal.SIGTERM, signal.SIGHUP)}, gc.get_threshold()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        came = main(["expand", *map(str, words), *flags])
    gc.set_threshold(*threshold)
    for number, handler in handlers.items():
        signal.signal(number, handler)
    assert came == status, printed.getvalue()
    assert "a bug in litgit" not in printed.getvalue()
    return json.loads(printed.getvalue())


def ranked(corpus, *words, **options):
    """The queue's rows, by the first letters of their refs."""
    return {row["ref"][0]: row for row in expand(corpus, "rank", *words, **options)["queue"]}


def put_mark(corpus, letter, mark):
    text = corpus.read(QUEUE)
    assert f"| `[ ]` | `{letter * 10}`" in text
    corpus.write(QUEUE, text.replace(f"| `[ ]` | `{letter * 10}`", f"| {mark} | `{letter * 10}`"))


def wishes(corpus):
    return {candidate.ref[0]: wish for candidate, wish in marked(open_corpus(corpus.path))}
