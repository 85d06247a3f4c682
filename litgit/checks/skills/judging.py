"""Running every check of the contract over one library."""

import posixpath
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from litgit.checks.problem import Problem
from litgit.checks.rules import Rules
from litgit.checks.skills.acceptance import check_acceptance, standing_of
from litgit.checks.skills.books import check_books
from litgit.checks.skills.damage import check_damage
from litgit.checks.skills.folders import check_folders, discovery_entry, topic_file
from litgit.checks.skills.front_matter import check_front_matter
from litgit.checks.skills.licence import licence_facts
from litgit.checks.skills.placeholders import check_placeholders
from litgit.checks.skills.references import check_sections, check_size, facts_of
from litgit.checks.skills.router import check_master
from litgit.checks.skills.subject import Layout, Subject
from litgit.checks.skills.topics import check_topics, topics_by_file
from litgit.corpus.corpus import Corpus
from litgit.libraries.budgets import master_budget


@dataclass(frozen=True)
class LibraryReport:
    project: Path
    layout: Layout
    problems: list[Problem]  # their paths are relative to the project
    facts: dict[str, Any]
    unchecked: list[str]  # in whole sentences

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "warning"]


def judge(
    subject: Subject,
    rules: Rules,
    corpus: Corpus | None,
    *,
    books: Mapping[str, str] | None = None,
    accepted: Collection[str] | None = None,
) -> LibraryReport:
    """`accepted` has the hashes of harmless passages. With None there is no injection scan: a corpus does its own."""
    facts = _facts(subject)
    if standing := standing_of(subject):
        facts["acceptance"] = standing.state
    problems = [*_contract(subject, facts), *check_books(subject, corpus, books or {})]
    problems += check_acceptance(subject, standing)
    if accepted is not None:
        from litgit.checks.skills.scanning import check_loaded

        problems += check_loaded(subject, accepted)
    graded = sorted(set(rules.graded([*problems, *subject.faults])))
    return LibraryReport(subject.files.project, subject.layout, graded, facts, list(dict.fromkeys(subject.unchecked)))


def _facts(subject: Subject) -> dict[str, Any]:
    """As the predecessor's validator gave them, which left out a key that had nothing to say."""
    facts: dict[str, Any] = {"skill_root": subject.root or "."}
    books = len(subject.standard) + len(subject.adopted)
    if subject.layout == "published-repo":
        facts |= {"discovery_entry": discovery_entry(subject), "layout": subject.layout}
        facts |= {"license": licence_facts(text)} if (text := subject.text("LICENSE")) else {}
    topics = sum(map(len, topics_by_file(subject).values()))
    if master := subject.master:
        capabilities = len(master.capabilities)
        facts["master_body_tokens"] = master.body_tokens
        facts |= {"master_budget": master_budget(books, capabilities, topics), "master_capabilities": capabilities}
    facts |= {"topic_index_entries": topics} if topics else {}
    for path, reference in subject.references.items():
        name = posixpath.basename(path) if path in subject.standard else subject.from_root(path)
        facts.setdefault("references", {})[name] = facts_of(reference)._asdict()
    return facts | {"books": books}


def _contract(subject: Subject, facts: Mapping[str, Any]) -> Iterator[Problem]:
    yield from check_folders(subject)
    if subject.master:
        yield from check_front_matter(subject, subject.master)
        yield from check_master(subject, subject.master, facts["master_budget"])
    yield from check_topics(subject, topics_by_file(subject))
    for path, reference in subject.references.items():
        yield from check_size(path, facts_of(reference))
        if path in subject.standard:
            yield from check_sections(path, reference, wants_rules=subject.manifest.decision_rules)
    if subject.adopted:
        parts = "folders, router and sections" if subject.has_own_shape else "added references' sections"
        subject.unchecked.append(f"The library follows a shape of its own, so its {parts} were not checked.")
    for path in (subject.master_path, topic_file(subject), *subject.references):
        yield from check_placeholders(path, subject.text(path) or "")
        yield from check_damage(subject, path)
