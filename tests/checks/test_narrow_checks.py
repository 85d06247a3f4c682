"""The hook checks only what a commit can affect, and must come to the verdict of a full check."""

import random
from itertools import pairwise

import pytest
from random_corpora import ODD_FILES, ORDER, changed, new_corpus

from litgit.checks.running import check_snapshot
from litgit.checks.targets import check_corpus
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import source_of
from litgit.corpus.snapshot import commit_snapshot

CORPORA, CHANGES_TO_EACH = 12, 8
LAG = "The tidal lag grows with depth in every basin."


def commit_each(corpus, states):
    """One commit for each state of the files, each after the last. Returns their ids."""
    stream = ""
    for files in states:
        stream += "commit refs/heads/walk\ncommitter T <t@example.org> 0 +0000\ndata 0\ndeleteall\n"
        stream += "".join(f"M 644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in files.items())
    corpus.repository.read("fast-import", "--quiet", "--force", stdin=stream.encode())
    return corpus.repository.ask("rev-list", "--reverse", "walk").split()


def walk(corpus, seed):
    """Holds each change of one random history to the property. Returns the new problems in files that it left alone."""
    rng = random.Random(seed)
    states = [new_corpus(rng)]
    for _ in range(CHANGES_TO_EACH):
        states.append(changed(rng, states[-1]))
    commits = commit_each(corpus, states)
    before, remote = check_snapshot(commit_snapshot(corpus, commits[0])).problems, []
    for (old, new), (parent, commit) in zip(pairwise(states), pairwise(commits), strict=True):
        touched = {path for path in (*old, *new) if old.get(path) != new.get(path)}
        snapshot, story = commit_snapshot(corpus, commit), f"seed {seed}, touching {touched}"
        full = check_snapshot(snapshot, parents=[parent]).problems
        narrow = check_snapshot(snapshot, touched, parents=[parent]).problems
        brought = [problem for problem in full if problem[:3] not in {known[:3] for known in before}]
        assert set(brought) - set(narrow) == set(), story
        assert set(narrow) - set(full) == set(), story
        assert [p for p in narrow if p.path in touched] == [p for p in full if p.path in touched], story
        near = set(map(source_of, touched)) - {None}
        remote += [p for p in brought if p.path not in touched and source_of(p.path) not in near]
        before = full
    return remote


def test_a_narrow_check_has_the_verdict_of_a_full_one(project):
    corpus = Corpus(project.path)
    codes = {problem.code for seed in range(CORPORA) for problem in walk(corpus, seed)}
    # Otherwise the changes would prove nothing about files that they leave alone.
    assert {"dangling-source", "dangling-parent", "duplicate-key", "quote-source"} <= codes


def staged(corpus):
    corpus.git("add", "--all")
    return [(problem.code, problem.path) for problem in check_corpus(Corpus(corpus.path), staged=True).problems]


def test_a_new_source_can_make_the_start_of_a_name_ambiguous(corpus):
    corpus.source("holm_tides", f"{LAG}\n")
    for number in range(20):  # enough for what they name to be cached
        corpus.write(f"findings/{number}.md", f'# Claim\n\nSo "{LAG}" ({"holm_tides" if number else "holm"}:L1)\n')
    corpus.commit_all("Start", "--no-verify")
    corpus.source("ek")
    assert staged(corpus) == []
    assert (corpus / ".litgit/names-blobs.json").exists()
    corpus.write("findings/1.md", corpus.read("findings/0.md"))
    corpus.commit_all("More", "--no-verify")
    corpus.source("holm_waves")
    assert staged(corpus) == [("quote-source", "findings/0.md"), ("quote-source", "findings/1.md")]


def test_an_old_fault_elsewhere_blocks_nothing_until_the_settings_change(corpus):
    corpus.source("holm", f"{LAG}\n")
    corpus.source("broken", parent_doc="nowhere")
    corpus.write("findings/a.md", f'# Claim\n\nSo "{LAG}" (holm:L1), and "{LAG}" (nobody:L1)\n')
    corpus.commit_all("Start", "--no-verify")
    corpus.edit("holm", aliases=["Holm1998"])
    corpus.write("index/accepted.tsv", "hash\treason\n0123456789abcdef\tHarmless\n")
    assert staged(corpus) == []
    corpus.write("litgit.json", '{"format_version": 1}')
    assert {"dangling-parent", "quote-source"} <= {code for code, _ in staged(corpus)}


@pytest.mark.parametrize("rest", [None, "hash\treason\n"])
def test_taking_back_an_acceptance_brings_its_passage_back(corpus, rest):
    corpus.write("findings/a.md", f"# Claim\n\n{ORDER}\n")
    accepted = corpus.write("index/accepted.tsv", ODD_FILES["index/accepted.tsv"])
    assert staged(corpus) == []
    corpus.commit_all("Start", "--no-verify")
    accepted.unlink() if rest is None else accepted.write_text(rest)
    assert staged(corpus) == [("injection-strong", "findings/a.md")]
