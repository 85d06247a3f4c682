"""What `litgit.open` gives: the everyday jobs, as methods of one object."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from litgit import api


@dataclass(frozen=True)
class OpenCorpus:
    """A corpus to import into, search and check. Get one from `litgit.open` or `litgit.init`.

    It holds only the corpus's place, so every call sees the files and settings as they are then, and there is nothing
    to close. No method prints, prompts or exits. One that cannot do its job raises `LitgitError`; finding nothing, a
    failed input and a wrong quote are in the result. Relative paths start at the working directory.
    """

    root: Path

    @property
    def core(self) -> api.Corpus:
        """The corpus as it is now, in the form that the calls of `litgit.api` take."""
        return api.open_corpus(self.root)

    def import_(
        self,
        *inputs: str | os.PathLike[str],
        dry_run: bool = False,
        local: bool = False,
        offline: bool = False,
        options: api.ImportOptions | None = None,
    ) -> api.ImportReport:
        """Import documents, folders, bibliographies, DOIs, arXiv ids or addresses, and commit them.

        Each input has an item in `items`, with its `status`, `id` and `reason`; one that fails stops no other. If the
        commit fails, `outcome.failure` says why. `dry_run` writes nothing, `local` keeps the texts out of git, and
        `offline` forbids the network, which only identifiers, addresses and look-ups use. `options` has the rest.
        """
        _require_each(inputs, "import_", "a file, folder or identifier")
        given = options or api.ImportOptions()
        given = replace(given, dry_run=dry_run or given.dry_run, local=local or given.local)
        return api.import_any(self.core, inputs, given, offline=offline)

    def find(
        self,
        *phrases: str,
        only: str | Sequence[str] = (),
        limit: int | None = 50,
        context: int = 0,
        exact: bool = False,
    ) -> api.FindResult:
        """Where any of the phrases stands, whatever its case, accents, punctuation and line breaks.

        `hits` has the best first, near matches last unless `exact`, each with `context` lines around it. `truncated`
        says that `limit` cut them; None lifts it. `unsearched` names the sources that have no text to search, and
        may say it too. `only` keeps the sources whose id, key or an author holds one of its strings.
        """
        _require_each(phrases, "find", "a phrase")
        _require_at_least(1, limit=limit)
        _require_at_least(0, context=context)
        return api.Finder(self.core, _listed(only)).find(phrases, limit=limit, context=context, exact=exact)

    def search(
        self,
        words: str,
        *,
        selection: api.Selection | None = None,
        limit: int | None = 10,
        per_source: int | None = None,
        semantic: bool = False,
    ) -> api.SearchResult:
        """The passages that best fit the words, none of which is required, with at most `per_source` from a source.

        `hits`, `truncated` and `unsearched` are as for `find`. `selection` narrows the sources by author, year, tag and
        so on. With `semantic`, meaning counts too; that needs the `semantic` extra, and may download its model.
        """
        _require_at_least(1, limit=limit, per_source=per_source)
        ranker = api.Ranker(self.core, selection, api.load_embedder() if semantic else None)
        return ranker.search(words, limit=limit, per_source=per_source)

    def verify(self, *paths: str | os.PathLike[str]) -> api.VerifyReport:
        """Check each quote in these files and folders, or else in all findings and cards, against the lines it cites.

        `quotes` has a verdict for each, with `check.status` and an `explanation`. `all_verified` is also true if there
        was no quote to check, so look at `quotes` where you expect some. Nothing is written.
        """
        _require_each(paths, "verify")
        return api.verify_quotes(self.core, paths)

    def check(
        self,
        *paths: str | os.PathLike[str],
        staged: bool = False,
        at: str | None = None,
        only: str | Sequence[str] = (),
    ) -> api.CheckReport:
        """Check the corpus's files, or these paths: as they are on disk, as `staged`, or `at` a commit.

        Each of `problems` has a `path`, `line`, `code`, `severity` and `message`. `only` runs the checks whose codes
        start so. Nothing is written.
        """
        _require_each(paths, "check")
        # Not `core`: settings that do not parse are a problem to report, and no reason to refuse the check.
        corpus = api.Corpus(self.root) if (self.root / "litgit.json").is_file() else self.core
        return api.check_corpus(corpus, paths, staged=staged, at=at, only=_listed(only))


def open(path: str | os.PathLike[str] | None = None) -> OpenCorpus:
    """The corpus at `path`, or else the one that a command would use here. Raises `LitgitError` if there is none."""
    return OpenCorpus(api.open_corpus(path).root)


def init(path: str | os.PathLike[str], name: str | None = None, *, local_texts: bool = False) -> OpenCorpus:
    """Make the folder a corpus, with a git repository, its hook and a first commit, and open it.

    In one that exists, only what is missing is supplied. With `local_texts`, imported texts stay out of git. Raises
    `LitgitError` if the first commit fails; the files are then in place, and a second call commits them.
    """
    report = api.init_corpus(path, name, local_texts=local_texts)
    if failure := report.outcome.failure:
        raise api.LitgitError(f"the files of {report.corpus.root} are written, but not committed: {failure.message}")
    return OpenCorpus(report.corpus.root)


def _listed(given: str | Sequence[str]) -> Sequence[str]:
    """A string is a sequence of strings to a type checker, and would be taken letter by letter."""
    return [given] if isinstance(given, str) else given


def _require_each(given: Sequence[object], method: str, needed: str | None = None) -> None:
    if needed and not given:
        raise api.LitgitError(f"{method}() needs {needed}")
    for one in given:
        if not isinstance(one, str | os.PathLike):
            raise TypeError(f"{method}() takes each as an argument, not a {type(one).__name__}: {method}(*several)")


def _require_at_least(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < least:
            raise api.LitgitError(f"{name} must be at least {least}, not {number}")
