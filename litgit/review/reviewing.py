"""Reviewing a change: what it does to the corpus, judged by the rules of its base."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from litgit.checks.problem import Problem
from litgit.checks.rules import Rules, rules_of
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, is_own, record_path, source_of, text_path
from litgit.corpus.settings import parse_settings
from litgit.errors import LitgitError
from litgit.git.comparing import changes_between, try_merge
from litgit.git.history import FileChange
from litgit.git.repository import GitError
from litgit.review.duplicates import new_duplicates
from litgit.review.guards import guard_changes
from litgit.review.judging import Judge, settings_fault, subtract
from litgit.review.locating import resolve_commits
from litgit.review.report import NewProblem, Review, SourceChange, WritingChange
from litgit.review.sides import Side, inside
from litgit.review.sources import risk, source_changes
from litgit.review.writings import writing_changes
from litgit.text.wording import counted, some_of


@dataclass(frozen=True)
class _Merged:
    state: Literal["fast-forward", "clean", "conflicts", "unchecked"]
    side: Side
    changes: Mapping[str, FileChange] = field(default_factory=dict)  # from the base's tip, where that has moved on
    conflicts: list[str] = field(default_factory=list)
    note: str | None = None


def review_change(corpus: Corpus, base: str, head: str = "HEAD") -> Review:
    """What `head` has done since it parted from `base`. Only commits are read, and nothing is checked out."""
    repository = corpus.repository
    base_id, head_id, fork_id = resolve_commits(repository, base, head)
    everything = changes_between(repository, fork_id, head_id)
    touched = inside(corpus, everything)
    before = Side.at(corpus, fork_id)
    after = before.after(everything)
    tip = before if base_id == fork_id else before.after(changes_between(repository, fork_id, base_id))
    if (judge := _judge_for(tip, before, after)) is None:
        raise LitgitError(f"neither {base!r} nor {head!r} holds a corpus at {corpus.root}. Commit its {SETTINGS_FILE}.")

    guards = guard_changes(before, after, everything)
    guarded = {guard.path for guard in guards}
    unguarded = {path: change for path, change in touched.items() if corpus.prefix + path not in guarded}
    changes = source_changes(before, after, touched)
    writings, moves = _writings_and_moves(before, after, unguarded, changes)

    found = judge.problems(after, touched, fork_id)
    new, old = judge.split(found, after, before, moves)
    merged = _merge(tip, after, base_id, head_id) if base_id != fork_id and touched else _Merged("fast-forward", after)
    late = judge.problems(merged.side, inside(corpus, merged.changes), base_id)
    # What was old at the merge base may have been mended since, so only the base's tip can excuse it here.
    late = judge.split(subtract(late, merged.side, new, after, {})[0], merged.side, tip, moves)[0]

    excused, stricter = _under_own_rules(judge, before, after, touched, fork_id, found)
    problems = [NewProblem(p, _place(p) in excused) for p in new] + [NewProblem(p, after_merge=True) for p in late]
    if SETTINGS_FILE in touched and (fault := settings_fault(after)):
        problems.insert(0, NewProblem(fault))
    duplicates, crowds = new_duplicates(changes, tip, after, merged.side)
    return Review(
        prefix=corpus.prefix,
        base=base_id,
        head=head_id,
        merge_base=fork_id,
        merge=merged.state if touched or base_id == fork_id else "unchecked",
        problems=sorted(problems, key=_urgency),
        old_problems=old,
        guards=guards,
        duplicates=duplicates,
        changes=sorted(_with_flags(changes, new), key=risk),
        writings=writings,
        other_files=[path for path in everything if path not in guarded and not _is_read(corpus, path)],
        conflicts=merged.conflicts,
        notes=[*filter(None, (_base_note(tip, before), merged.note, stricter, _local_note(changes))), *crowds],
    )


def _judge_for(tip: Side, before: Side, after: Side) -> Judge | None:
    """None if no side holds a corpus."""
    holder = next((side for side in (tip, before, after) if side.snapshot.stamp(SETTINGS_FILE)), None)
    if holder is None:
        return None
    rules_of(holder.snapshot)  # stops here if the corpus as it stands is too new to be read
    return Judge(rules_of(tip.snapshot), holder.entries[tip.corpus.prefix + SETTINGS_FILE])


def _writings_and_moves(
    before: Side, after: Side, touched: Mapping[str, FileChange], changes: list[SourceChange]
) -> tuple[list[WritingChange], dict[str, str]]:
    """The moves give the new id of each source, and the new path of each writing, that was renamed."""
    new_ids = {change.former_id: change.id for change in changes if change.former_id}
    written = {path: change for path, change in touched.items() if _is_writing(path)}
    writings = writing_changes(before, after, written, new_ids)
    return writings, new_ids | {one.former_path: one.path for one in writings if one.former_path}


def _is_writing(path: str) -> bool:
    source = source_of(path)
    return is_own(path) and not (source and path in (record_path(source), text_path(source)))


def _is_read(corpus: Corpus, path: str) -> bool:
    return path.startswith(corpus.prefix) and is_own(path.removeprefix(corpus.prefix))


def _merge(tip: Side, after: Side, base: str, head: str) -> _Merged:
    repository = tip.corpus.repository
    try:
        tree, conflicts = try_merge(repository, base, head)
    except GitError as error:
        note = f"The base has moved on, and what merging with it would give was not checked: {error}."
        return _Merged("unchecked", after, note=note)
    clashing = set(conflicts)
    changes = {path: c for path, c in changes_between(repository, base, tree).items() if path not in clashing}
    if not conflicts:
        return _Merged("clean", tip.after(changes), changes)
    note = f"The change conflicts with the base in {some_of(conflicts)}. Merge the base into it, and review again."
    # Half a source, as when its text merges and its record does not, would only give false alarms.
    split = {source_of(path.removeprefix(tip.corpus.prefix)) for path in conflicts} - {None}
    changes = {p: c for p, c in changes.items() if source_of(p.removeprefix(tip.corpus.prefix)) not in split}
    return _Merged("conflicts", tip.after(changes), changes, conflicts, note)


def _place(problem: Problem) -> tuple[str, int, str]:
    return problem.path, problem.line, problem.code


def _under_own_rules(
    judge: Judge, before: Side, after: Side, touched: Mapping[str, FileChange], fork: str, found: list[Problem]
) -> tuple[set[tuple[str, int, str]], str | None]:
    """Which problems the change's own rules would let pass; and a note, if they would bring errors of their own."""
    if settings_fault(after):
        return set(), None
    own, earlier = rules_of(after.snapshot), judge.rules if settings_fault(before) else rules_of(before.snapshot)
    if _severity_of(own) in (_severity_of(earlier), _severity_of(judge.rules)):
        return set(), None
    theirs = {_place(p): p for p in replace(judge, rules=own).problems(after, touched, fork)}
    ours = {_place(problem): problem.severity for problem in found}
    excused = {at for at, was in ours.items() if at not in theirs or (was, theirs[at].severity) == ("error", "warning")}
    added = [f"{p.path}:{p.line}" for at, p in theirs.items() if p.severity == "error" != ours.get(at)]
    note = f"Once merged, the change's own rules will bring {counted(len(added), 'more error')}: {some_of(added)}."
    return excused, note if added else None


def _severity_of(rules: Rules) -> tuple[object, ...]:
    """Without the settings that only describe the corpus, which are not worth a second check."""
    return rules.settings._replace(name=None, traditions={}, substitutions={}), set(rules.accepted)


def _urgency(new: NewProblem) -> tuple[bool, ...]:
    problem = new.problem
    is_ordinary = not problem.code.startswith(("injection", "quote", "history"))
    return problem.severity != "error", problem.path != SETTINGS_FILE, not new.is_excused, is_ordinary


def _with_flags(changes: list[SourceChange], problems: list[Problem]) -> Iterator[SourceChange]:
    flags = Counter(problem.path for problem in problems if problem.code == "injection-text")
    for change in changes:
        count = flags[text_path(change.id)]
        yield replace(change, text=replace(change.text, flags=count)) if change.text and count else change


def _base_note(tip: Side, before: Side) -> str | None:
    content = tip.content(SETTINGS_FILE)
    if content is None:
        cause = "The base no longer has" if before.snapshot.stamp(SETTINGS_FILE) else "This change makes"
        return f"{cause} the corpus, so it was judged by litgit's defaults, with nothing accepted."
    try:
        parse_settings(content, SETTINGS_FILE)
    except LitgitError:
        return f"The base's {SETTINGS_FILE} is broken, so the change was judged by litgit's defaults."
    return None


def _local_note(changes: list[SourceChange]) -> str | None:
    ids = [c.id for c in changes if c.fulltext == "local" and (c.kind == "added" or "text_sha256" in c.fields)]
    return f"No commit holds a local text, so these were not reviewed: {some_of(ids)}." if ids else None
