"""`find` and `search`, against ripgrep over the same texts."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.speed.prose import PHRASE_WORDS
from benchmarks.speed.workspace import Workspace
from benchmarks.timing import Result, Run, in_turns, require, run

# A shorter phrase could be in a large corpus by chance, backwards too.
_FEWEST_LETTERS = 26


def find_present(space: Workspace) -> Result:
    first, *phrases = _phrases(space)
    _find(space, first)
    result = in_turns(space.turns, lambda turn: _find(space, phrases[turn]), lambda turn: _rg(space, phrases[turn]))
    for ours, theirs in zip(result.ours, result.theirs, strict=True):
        counted = re.search(r"^([\d,]+) match", ours.output, re.MULTILINE)
        lines = len(theirs.output.splitlines())
        require(counted and int(counted[1].replace(",", "")) >= lines, f"`{ours.command}` missed some lines.")
    return result


def find_rare(space: Workspace) -> Result:
    """With room left among the hits, `find` looks for near matches too."""
    rare = (phrase for phrase in _stretches(space) if _rg(space, phrase).output.count("\n") == 1)
    first, *phrases = islice(rare, space.turns + 1)
    _find(space, first)
    result = in_turns(space.turns, lambda turn: _find(space, phrases[turn]), lambda turn: _rg(space, phrases[turn]))
    for ours, theirs in zip(result.ours, result.theirs, strict=True):
        path, line, _ = theirs.output.split(":", 2)
        ours.saying(f"{Path(path).parent.name}:L{line} ")
    return result


def find_absent(space: Workspace) -> Result:
    """Real words in another order: each is in the corpus, so no index of words can rule the phrase out."""
    first, *present = _phrases(space)
    phrases = [" ".join(reversed(phrase.split())) for phrase in present]
    misread = first.replace("e", "c", 1) if "e" in first else f"{first[:9]}l{first[9:]}"
    space.litgit("find", misread, statuses=(0, 1)).saying(first, "near")

    def ours(turn: int) -> Run:
        found = space.litgit("find", phrases[turn], statuses=(0, 1))
        require(re.search("No (exact )?match", found.output), f"`{found.command}` found what is not there.")
        return found.saying(space.all_texts)

    return in_turns(space.turns, ours, lambda turn: _rg(space, phrases[turn], status=1))


def search_warm(space: Workspace) -> Result:
    first, *phrases = _phrases(space)
    _search(space, first)
    return in_turns(space.turns, lambda turn: _search(space, phrases[turn]), lambda turn: _rg(space, phrases[turn]))


def find_after_a_change(space: Workspace) -> Result:
    """Each turn adds a sentence to another text and finds it. The warm `find` before it has one match as well."""
    phrases = [f"{phrase} was added in turn {turn}" for turn, phrase in enumerate(_phrases(space))]
    ours, warm = [], []
    with space.changing(space.corpus) as corpus:
        texts = sorted(corpus.glob("sources/*/text.md"))
        for turn, phrase in enumerate(phrases):
            if turn:
                space.settle(corpus)
                _find(space, phrases[turn - 1])
                warm.append(_find(space, phrases[turn - 1]))
            text = texts[turn * len(texts) // len(phrases)]
            with text.open("a", encoding="utf-8") as file:
                file.write(f"{phrase.capitalize()}.\n")
            ours.append(_find(space, phrase).saying(f"{text.parent.name}:L"))
    return Result(ours[1:], warm)


def first_find(space: Workspace) -> Result:
    space.forget_caches()
    return Result([_find(space, _phrases(space)[0])])


def first_search(space: Workspace) -> Result:
    space.forget_caches()
    return Result([_search(space, _phrases(space)[0])])


def _find(space: Workspace, phrase: str) -> Run:
    return space.litgit("find", phrase).saying(phrase, space.all_texts)


def _search(space: Workspace, phrase: str) -> Run:
    return space.litgit("search", phrase).saying(max(phrase.split(), key=len), space.all_texts)


def _rg(space: Workspace, phrase: str, status: int = 0) -> Run:
    """The glob spares it the records, which would double the files that it opens."""
    return run(space.corpus, "rg", "-inF", "--glob", "text.md", phrase, "sources", statuses=(status,))


def _phrases(space: Workspace) -> list[str]:
    """Openings of sentences, which recur: one for each turn, and one more to warm the caches with."""
    return list(islice(_following(space, "^(?=[A-Z])", 2), space.turns + 1))


def _stretches(space: Workspace) -> Iterator[str]:
    """From inside sentences. Many of these cross from one clause into the next, and so occur only once."""
    return _following(space, r"^(?:\w+ ){6}", 20)


def _following(space: Workspace, start: str, from_each_text: int) -> Iterator[str]:
    pattern = re.compile(rf"{start}([A-Za-z]+(?: [a-z]+){{{PHRASE_WORDS - 1}}})\b", re.MULTILINE)
    for work in space.works:
        body = (space.texts / f"{work.key}.md").read_text("utf-8").partition("\n## ")[2]
        phrases = (phrase.lower() for phrase in pattern.findall(body) if len(phrase) >= _FEWEST_LETTERS)
        yield from islice(phrases, from_each_text)
