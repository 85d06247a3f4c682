"""`litgit verify`: the quotes of findings and cards, as they are in the work tree."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from litgit.claims.findings import FINDINGS
from litgit.claims.verifying.quoted_files import holds_quotes, is_markdown, may_quote
from litgit.claims.verifying.relocating import Edit, mendable, new_location, rewritten
from litgit.claims.verifying.verifier import Judgement, Verifier, quotations_in
from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import is_own, text_path
from litgit.corpus.references import exact_text
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sparse import OUTSIDE, SparseCheckout, sparse_of
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError, describe_os_error
from litgit.text.decoding import DecodingError, decode, looks_like_text
from litgit.text.wording import counted, some_of

Paths = Sequence[str | os.PathLike[str]]


@dataclass(frozen=True)
class VerifyReport:
    """A path is relative to the corpus, or absolute for a file outside it."""

    quotes: list[Judgement]
    files: list[str]
    fixed: list[Judgement] = field(default_factory=list)  # as they were before
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def all_verified(self) -> bool:
        """But for those that moved in under an older rule, which are only warned of."""
        return all(judgement.check.status == "verified" or judgement.is_loose for judgement in self.quotes)


def verify_quotes(corpus: Corpus, paths: Paths = ()) -> VerifyReport:
    """Those of the files and folders named, or else of all findings and cards."""
    report = _verify(corpus, _read(corpus, paths))
    if not paths and (unfetched := sorted(filter(holds_quotes, SparseCheckout(corpus).unfetched))):
        report.outcome.warnings.append(f"Unchecked, since they are {OUTSIDE}, and not fetched: {some_of(unfetched)}")
    return report


def fix_quotes(corpus: Corpus, paths: Paths = (), *, commit: bool = True, notify: Notify = ignore) -> VerifyReport:
    """Rewrite the locations of moved quotes. A file with other edits, or with quotes that fail, is not committed."""
    with writing(corpus, notify) as writer:
        contents = _read(corpus, paths)
        edits, fixed, foreign = defaultdict[str, list[Edit]](list), list[Judgement](), set()
        for group in mendable(_verify(corpus, contents).quotes):
            if not is_own(path := group[0].path):
                foreign.add(path)
                continue
            edits[path] += new_location(exact_text(contents[path])[0], group)
            fixed += (judgement for judgement in group if judgement.check.status == "moved")
        files = {path: rewritten(contents[path], edits[path]) for path in edits}
        after = _verify(corpus, contents | files)
        unverified = (v for v in after.quotes if v.check.status != "verified" and not v.is_loose)
        failing = {v.path for v in unverified if v.obstacle != "local"}
        kept_out = frozenset(files.keys() & {*failing, *_unsettled(corpus, after.quotes, files)})
        if files:
            message = f"verify: mend the locations in {some_of(sorted(files.keys() - kept_out), 2)}"
            due = writer.apply(Plan([Change(message, files, kept_out)]), commit=commit)
            if commit:
                writer.commit(due)
        if kept_out:
            why = "other edits or failing quotes keep"
            writer.outcome.warnings.append(f"Mended, but {why} {some_of(sorted(kept_out))} from being committed.")
        if foreign:
            left = f"{counted(len(foreign), 'file')} outside it ({some_of(sorted(foreign))})"
            writer.outcome.warnings.append(f"--fix writes only in the corpus, so it left {left}.")
        return VerifyReport(after.quotes, after.files, fixed, writer.outcome)


def _unsettled(corpus: Corpus, judgements: list[Judgement], files: dict[str, bytes]) -> set[str]:
    """Files with edits of their own, or whose new locations hold only for a text that is not committed."""
    edited = set(uncommitted_paths(corpus)) if files else set()
    return edited | {
        judgement.path for judgement in judgements if judgement.source and text_path(judgement.source) in edited
    }


def _verify(corpus: Corpus, contents: dict[str, bytes]) -> VerifyReport:
    tree = WorkTree(corpus)
    verifier = Verifier(tree, load_catalog(tree, corpus.settings.limits.nesting))
    found = [(path, quotation) for path, content in contents.items() for quotation in quotations_in(path, content)]
    return VerifyReport(verifier.judge_all(found), list(contents))


def _read(corpus: Corpus, paths: Paths) -> dict[str, bytes]:
    tree = WorkTree(corpus)
    unfetched = set(() if paths else sparse_of(tree).unfetched)
    own = [path for path in tree.paths() if may_quote(path) and path not in unfetched]
    guides = [path for path in own if not holds_quotes(path) and tree.stamp(path)]
    read = zip(guides, tree.read_each(guides), strict=True)
    quoting = {path for path, content in read if isinstance(content, OSError) or quotations_in(path, content)}
    own = [path for path in own if holds_quotes(path) or path in quoting]
    contents = {}
    for name in [name for given in paths for name in _files(corpus, Path(given), own)] if paths else own:
        try:
            if name in tree.left_out:
                contents[name] = tree.read(name)
                continue
            if (corpus.root / name).is_symlink() or not (corpus.root / name).is_file():
                raise LitgitError(f"{name} is a link or no regular file, which litgit does not read")
            contents[name] = (corpus.root / name).read_bytes()
            if not looks_like_text(contents[name][:8192]):
                raise LitgitError(f"{name} is not a text file")
            decode(contents[name])
        except OSError as error:
            raise LitgitError(f"{name} cannot be read: {describe_os_error(error)}") from None
        except DecodingError as error:
            raise LitgitError(f"{name} {error}") from None
    return contents


def _files(corpus: Corpus, given: Path, own: list[str]) -> list[str]:
    places = (given, corpus.root / given, corpus.root / FINDINGS / f"{given}.md")
    path = next((place.resolve() for place in places if place.exists()), None)
    if path is None:
        raise LitgitError(f"there is no file or finding {given}")
    name = path.relative_to(corpus.root).as_posix() if path.is_relative_to(corpus.root) else str(path)
    if not path.is_dir():
        return [name]
    if name == "." or is_own(name):
        return [file for file in own if name == "." or file.startswith(f"{name}/")]
    return sorted(str(file) for file in path.rglob("*") if is_markdown(file.name))
