"""What `litgit.open` gives: the everyday jobs, as methods of one object. Each loads only what it needs."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.corpus.corpus import Corpus, open_corpus
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.selection import Selection, Years
from litgit.errors import LitgitError

if TYPE_CHECKING:
    from litgit.checks.problem import CheckReport
    from litgit.claims.verifying.job import VerifyReport
    from litgit.importing.options import ImportOptions
    from litgit.importing.report import ImportReport
    from litgit.search.phrases.finder import FindResult
    from litgit.search.ranked.ranker import SearchResult


@dataclass(frozen=True)
class OpenCorpus:
    """A corpus to import into, search and check. Get one from `litgit.open` or `litgit.init`.

    It holds only the corpus's place, so every call sees the files and settings as they are then, and there is nothing
    to close. No method prints, prompts or exits. One that cannot do its job raises `LitgitError`; finding nothing, a
    failed input and a wrong quote are in the result. Relative paths start at the working directory.
    """

    root: Path

    @property
    def core(self) -> Corpus:
        """The corpus as it is now, in the form that the calls of `litgit.api` take."""
        return open_corpus(self.root)

    def import_(
        self,
        *inputs: str | os.PathLike[str],
        dry_run: bool = False,
        local: bool = False,
        offline: bool = False,
        options: ImportOptions | None = None,
    ) -> ImportReport:
        """Import documents, folders, bibliographies, DOIs, arXiv ids or addresses, and commit them.

        Each input has an item in `items`, with its `status`, `id` and `reason`; one that fails stops no other. If the
        commit fails, `outcome.failure` says why. `dry_run` writes nothing, `local` keeps the texts out of git, and
        `offline` forbids the network, which only identifiers, addresses and look-ups use. `options` has the rest.
        """
        from litgit.importing.any_input import import_any
        from litgit.importing.options import ImportOptions

        _require_each(inputs, "import_", "a file, folder or identifier")
        given = options or ImportOptions()
        given = replace(given, dry_run=dry_run or given.dry_run, local=local or given.local)
        return import_any(self.core, inputs, given, offline=offline)

    def find(
        self,
        *phrases: str,
        only: str | Sequence[str] = (),
        limit: int | None = 50,
        context: int = 0,
        exact: bool = False,
    ) -> FindResult:
        """Where any of the phrases stands, whatever its case, accents, punctuation and line breaks.

        `hits` has the best first, near matches last unless `exact`, each with `context` lines around it. `truncated`
        says that `limit` cut them; None lifts it. `unsearched` names the sources that have no text to search, and
        may say it too. `only` keeps the sources whose id, key or an author holds one of its strings.
        """
        from litgit.search.phrases.finder import Finder

        _require_each(phrases, "find", "a phrase")
        _require_at_least(1, limit=limit)
        _require_at_least(0, context=context)
        return Finder(self.core, _listed(only)).find(phrases, limit=limit, context=context, exact=exact)

    def search(
        self,
        words: str,
        *,
        selection: Selection | None = None,
        limit: int | None = 10,
        per_source: int | None = None,
        semantic: bool = False,
    ) -> SearchResult:
        """The passages that best fit the words, none of which is required, with at most `per_source` from a source.

        `hits`, `truncated` and `unsearched` are as for `find`. `selection` narrows the sources by author, year, tag and
        so on. With `semantic`, meaning counts too; that needs the `semantic` extra, and may download its model.
        """
        from litgit.search.ranked.embedding import load_embedder
        from litgit.search.ranked.ranker import Ranker

        if not isinstance(words, str):
            raise TypeError(f"search() takes its words as one string, not a {type(words).__name__}")
        _require_at_least(1, limit=limit, per_source=per_source)
        ranker = Ranker(self.core, selection and _as_meant(selection), load_embedder() if semantic else None)
        return ranker.search(words, limit=limit, per_source=per_source)

    def verify(self, *paths: str | os.PathLike[str]) -> VerifyReport:
        """Check each quote in these files and folders, or else in all findings and cards, against the lines it cites.

        `quotes` has a verdict for each, with `check.status` and an `explanation`. `all_verified` is also true if there
        was no quote to check, so look at `quotes` where you expect some. Nothing is written.
        """
        from litgit.claims.verifying.job import verify_quotes

        _require_each(paths, "verify")
        return verify_quotes(self.core, paths)

    def check(
        self,
        *paths: str | os.PathLike[str],
        staged: bool = False,
        at: str | None = None,
        only: str | Sequence[str] = (),
    ) -> CheckReport:
        """Check the corpus's files, or these paths: as they are on disk, as `staged`, or `at` a commit.

        Each of `problems` has a `path`, `line`, `code`, `severity` and `message`. `only` runs the checks whose codes
        start so. Nothing is written.
        """
        from litgit.checks.targets import check_corpus

        _require_each(paths, "check")
        # Not `core`: settings that do not parse are a problem to report, and no reason to refuse the check.
        corpus = Corpus(self.root) if (self.root / SETTINGS_FILE).is_file() else self.core
        return check_corpus(corpus, paths, staged=staged, at=at, only=_listed(only))


def open(path: str | os.PathLike[str] | None = None) -> OpenCorpus:
    """The corpus at `path`, or else the one that a command would use here. Raises `LitgitError` if there is none."""
    return OpenCorpus(open_corpus(path).root)


def init(path: str | os.PathLike[str], name: str | None = None, *, local_texts: bool = False) -> OpenCorpus:
    """Make the folder a corpus, with a git repository, its hook and a first commit, and open it.

    In one that exists, only what is missing is supplied. With `local_texts`, imported texts stay out of git. Raises
    `LitgitError` if the first commit fails; the files are then in place, and a second call commits them.
    """
    from litgit.corpus.writes.creating import init_corpus

    report = init_corpus(path, name, local_texts=local_texts)
    if failure := report.outcome.failure:
        raise LitgitError(f"the files of {report.corpus.root} are written, but not committed: {failure.message}")
    return OpenCorpus(report.corpus.root)


def _listed(given: str | Sequence[str]) -> Sequence[str]:
    """A string is a sequence of strings to a type checker, and would be taken letter by letter."""
    return [given] if isinstance(given, str) else given


def _as_meant(selection: Selection) -> Selection:
    """A plain year stands for the range of that year alone."""
    years: Sequence[object] = [selection.years] if isinstance(selection.years, Years | int) else selection.years
    spans = [Years(one, one) if isinstance(one, int) else one for one in years]
    if wrong := [one for one in spans if not isinstance(one, Years)]:
        raise TypeError(f"years takes years, or ranges such as litgit.Years(1990, 1999), not {wrong[0]!r}")
    return replace(selection, years=[one for one in spans if isinstance(one, Years)])


def _require_each(given: Sequence[object], method: str, needed: str | None = None) -> None:
    if needed and not given:
        raise LitgitError(f"{method}() needs {needed}")
    for one in given:
        if not isinstance(one, str | os.PathLike):
            raise TypeError(f"{method}() takes each as an argument, not a {type(one).__name__}: {method}(*several)")


def _require_at_least(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < least:
            raise LitgitError(f"{name} must be at least {least}, not {number}")
