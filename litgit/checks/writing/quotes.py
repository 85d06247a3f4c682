"""Quotes in findings and cards: those that were touched, and those that a change to a source bears on."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.checks.writing.dependents import dependents
from litgit.claims.verifying.quoted_files import has_quotes, may_quote
from litgit.corpus.layout import record_path, source_of, text_path

if TYPE_CHECKING:
    from litgit.claims.verifying.quotations import Quotation
    from litgit.claims.verifying.verifier import Judgement

_REMEDIES = {
    "moved": "`litgit verify --fix` rewrites the location.",
    "near": "Copy the source's words.",
    "missing": "Copy the source's words, or take the quote out.",
    "source": "Mend the name or the source, or take the quote out.",
    "unlocated": "Add one if these are a source's words.",
    "unreadable": "Mend it, or take it out.",
}


def check(scope: Scope) -> list[Problem]:
    """The injection scan asks for these too."""
    return scope.once(_judged)


def _judged(scope: Scope) -> list[Problem]:
    snapshot, naming = scope.snapshot, scope.once(dependents)
    paths = [path for path in (*scope.paths, *naming) if may_quote(path) and snapshot.stamp(path)]
    read = zip(paths, snapshot.read_each(paths), strict=True)
    # Another check reports a file that cannot be read.
    files = [(path, content) for path, content in read if isinstance(content, bytes) and has_quotes(path, content)]
    if not files:
        return []
    from litgit.claims.verifying.loose import LooseQuotes
    from litgit.claims.verifying.verifier import Verifier, quotations_in

    loose = LooseQuotes(scope.rules.loose_quotes, scope.rules.settings.substitutions)
    now = Verifier(snapshot, scope.catalog, loose=loose)
    before = Verifier(snapshot, scope.as_it_was(scope.catalog), loose=loose) if naming else now

    def has_new_meaning(name: str) -> bool:
        return now.candidates(name) != before.candidates(name)

    due, doubtful = [], []
    for path, content in files:
        for quotation in quotations_in(path, content):
            if scope.covers(path) or not scope.altered.isdisjoint(now.sources_of(quotation)):
                due.append((path, quotation))
            elif is_loose(quotation) or any(map(has_new_meaning, written_names(quotation))):
                doubtful.append((path, quotation))
    # An old fault in a quote that still means what it did is none of this change's doing.
    old = {problem for verdict in before.judge_all(doubtful) for problem in _problems(verdict, scope)}
    new = [
        problem for verdict in now.judge_all(doubtful) for problem in _problems(verdict, scope) if problem not in old
    ]
    for verdict in now.judge_all(due):
        if verdict.obstacle == "source" and _is_unseen(scope, now.sources_of(verdict.quotation)):
            message = "this quote was not checked: its source may be among those outside the sparse checkout."
            new.append(Problem(verdict.path, verdict.quotation.line, "quote-local", message))
        else:
            new += _problems(verdict, scope)
    return new


def _is_unseen(scope: Scope, sources: set[str]) -> bool:
    files = {path(source) for source in sources for path in (record_path, text_path)}
    return len(sources) == 1 and not scope.unseen.isdisjoint(files) if sources else not scope.knows_every_name


def written_names(quotation: "Quotation") -> list[str]:
    names = (quotation.source, *re.split("[,;]", quotation.source), *(cited.name for cited in quotation.cited))
    return [name for name in dict.fromkeys(names) if name.strip()]


def is_loose(quotation: "Quotation") -> bool:
    """Whether the words around it could come to name a source, as they can where it has no sure location."""
    return not quotation.cited or any(cited.doubt for cited in quotation.cited)


def _problems(verdict: "Judgement", scope: Scope) -> Iterator[Problem]:
    path, line, result = verdict.path, verdict.quotation.line, verdict.check
    if (kind := verdict.obstacle or result.status) != "verified":
        explanation = verdict.explanation.removesuffix(".")
        code = "quote-loose" if verdict.is_loose else f"quote-{kind}"
        yield Problem(path, line, code, f"{explanation}. {_REMEDIES.get(kind, '')}".rstrip())
    yield from (Problem(path, line, "quote-caution", f"{warning}.") for warning in result.warnings)
    # A card stands beside its record, which is reported itself.
    if result.retracted and source_of(path) != verdict.source:
        message = f"this quotes {verdict.source}, which was {result.retracted}. Say so, or do without it."
        yield Problem(path, line, "quote-retracted", message)
    if result.injection and result.injection_hash not in scope.rules.accepted:
        remedy = f"Once read: `litgit accept {result.injection_hash} --reason WHY`."
        message = f"this quotes a flagged passage of {verdict.source}: {result.injection}. {remedy}"
        yield Problem(path, line, "injection-text", message)
