"""Checking the libraries that a change touches: in a corpus, and anywhere else in a repository."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from litgit.checks.problem import Problem
from litgit.checks.rules import Rules, rules_of
from litgit.checks.scope import Scope
from litgit.checks.skills.checking import rules_for, staged_acceptances
from litgit.checks.skills.files import DiskFiles, StoredFiles
from litgit.checks.skills.judging import LibraryReport, judge
from litgit.checks.skills.places import Place
from litgit.checks.skills.subject import Subject
from litgit.corpus.corpus import Corpus, locate_corpus
from litgit.corpus.snapshot import StoredTree, WorkTree, staged_snapshot
from litgit.errors import LitgitError


def check_shelved(scope: Scope, around: StoredTree, places: Sequence[Place]) -> Iterator[Problem]:
    """A corpus's own libraries. Its scan has covered their files, and its caller grades the problems."""
    corpus = scope.snapshot.corpus
    for place in places:
        folder = corpus.root / place.prefix
        is_on_disk = isinstance(scope.snapshot, WorkTree) and folder.is_dir() and folder.resolve() == folder
        subject = Subject(DiskFiles(folder) if is_on_disk else StoredFiles(around, place.prefix), skill=place.skill)
        for problem in judge(subject, Rules(), corpus).problems:
            yield problem._replace(path=(place.prefix + problem.path).removesuffix("/."))


def check_staged(
    tree: StoredTree, places: Sequence[Place], corpora: Sequence[Corpus], *, scan_all: bool
) -> list[LibraryReport]:
    """A library in any of `corpora` is scanned only with `scan_all`."""
    reports = []
    for place in places:
        subject = Subject(StoredFiles(tree, place.prefix), skill=place.skill)
        holders = [corpus for corpus in corpora if place.prefix.startswith(corpus.prefix)]
        corpus = max(holders, key=lambda holder: len(holder.prefix)) if holders else _corpus_nearby()
        rules = rules_of(staged_snapshot(corpus)) if corpus and holders else rules_for(subject.files.project, corpus)
        accepted = None if holders and not scan_all else {*rules.accepted, *staged_acceptances(tree)}
        reports.append(judge(subject, rules, corpus, accepted=accepted))
    return reports


def _corpus_nearby() -> Corpus | None:
    """It may hold the books, and it is where `litgit accept` would write. A fault of its own holds up no commit."""
    with suppress(LitgitError):
        corpus = locate_corpus()
        _ = corpus.settings
        return corpus
    return None
