"""Making a folder a corpus."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from litgit.corpus import templates
from litgit.corpus.corpus import Corpus, is_corpus
from litgit.corpus.jsonfile import dump_json
from litgit.corpus.layout import (
    GLOSSARY,
    IGNORED_FOLDERS,
    OWN_FOLDERS,
    QUEUE,
    SETTINGS_FILE,
    TOPIC_TERMS,
    TRAPS,
    WANTED_EXPORT,
    record_path,
)
from litgit.corpus.settings import FORMAT_VERSION
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.git.driver import DRIVER
from litgit.git.hooks import HookStatus, install_hooks
from litgit.git.repository import create_repository, find_repository
from litgit.resources import read_resource
from litgit.text.cleaning import clean_line

_PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
_IGNORE_COMMENT = "# litgit: originals, texts that may not be shared, caches and exports"
_IGNORE_RULES = (f"/{WANTED_EXPORT}", *(f"/{folder}/" for folder in IGNORED_FOLDERS))

_ATTRIBUTES_COMMENT = "# litgit: the same line ends everywhere, so that hashes agree; merges by field and by row"
_TABLES = ("index/**/*.tsv", "index/**/*.jsonl", TOPIC_TERMS, GLOSSARY, TRAPS, QUEUE, "findings/**/*.md")
_ATTRIBUTE_RULES = (
    *(f"/{path} text=auto eol=lf" for path in (SETTINGS_FILE, *(f"{folder}/**" for folder in OWN_FOLDERS))),
    *(f"/{path} merge={DRIVER}" for path in (SETTINGS_FILE, record_path("*"), *_TABLES)),
)
_RULE_FILES = {
    ".gitignore": (_IGNORE_COMMENT, _IGNORE_RULES),
    ".gitattributes": (_ATTRIBUTES_COMMENT, _ATTRIBUTE_RULES),
}


@dataclass(frozen=True)
class InitReport:
    corpus: Corpus
    is_new: bool
    new_repository: bool
    written: list[str]
    kept: list[str]  # files of the user's that stand where litgit would have put its own
    hooks: HookStatus
    outcome: Outcome


def init_corpus(
    folder: str | os.PathLike[str], name: str | None = None, notify: Notify = ignore, *, local_texts: bool = False
) -> InitReport:
    """Make the folder a corpus, with its hook and a first commit. In one that exists, only supply what is missing."""
    root = Path(os.path.expanduser(folder)).resolve()
    _require_room(root)
    corpus, is_new = Corpus(root), not is_corpus(root)
    asked_name = clean_line(name or "")
    name = (asked_name or clean_line(root.name) or "corpus") if is_new else corpus.name
    # Going on would commit the very texts that the caller means to keep back.
    if local_texts and not is_new and not corpus.settings.local_texts:
        raise LitgitError(
            f'{root} is a corpus already. To keep new texts local, put "local_texts": true in litgit.json.'
        )
    root.mkdir(parents=True, exist_ok=True)
    new_repository = _ensure_repository(corpus)
    with writing(corpus, notify) as writer:
        hooks = install_hooks(corpus.repository)
        change, kept = _founding_change(corpus, name, local_texts)
        earlier = [owed for owed in writer.pending if SETTINGS_FILE in owed.paths]
        writer.commit([*earlier, *writer.apply(Plan([change]))])
        warnings = writer.outcome.warnings
        warnings += [f"litgit's lines were added to {path}. Commit it with your own edits." for path in change.kept_out]
        if asked_name and asked_name != name:
            warnings.append(f"The corpus keeps its name, {name}. To change it, edit {SETTINGS_FILE}.")
        if is_new and (outer := next(filter(is_corpus, root.parents), None)):
            warnings.append(f"This is a second corpus inside {outer}. Commands run in here will use only the new one.")
        if not hooks.active and not writer.outcome.commits:
            warnings.append(hooks.warning)
        return InitReport(corpus, is_new, new_repository, sorted(change.files), kept, hooks, writer.outcome)


def _require_room(root: Path) -> None:
    if root.exists() and not root.is_dir():
        raise LitgitError(f"{root} is a file. A corpus needs a folder.")
    for parent in root.parents:
        if is_corpus(parent) and root.relative_to(parent).parts[0] in (*OWN_FOLDERS, *IGNORED_FOLDERS):
            raise LitgitError(f"{root} lies inside the corpus {parent}. Choose another folder.")


def _ensure_repository(corpus: Corpus) -> bool:
    """Whether a new one had to be made. A folder that the enclosing repository ignores needs its own."""
    enclosing = find_repository(corpus.root)
    if enclosing and (enclosing.root == corpus.root or not enclosing.ignores(enclosing.prefix_of(corpus.root))):
        return False
    if enclosing and enclosing.is_committed(enclosing.prefix_of(corpus.root) + SETTINGS_FILE):
        return False
    create_repository(corpus.root)
    return True


def _founding_change(corpus: Corpus, name: str, local_texts: bool) -> tuple[Change, list[str]]:
    repository = corpus.repository
    files: dict[str, bytes] = {}
    kept = []
    # Once the corpus is committed, a missing README or glossary is one that its owner deleted.
    founded = is_corpus(corpus.root) and repository.is_committed(corpus.prefix + SETTINGS_FILE)
    for path, content in ({} if founded else _first_files(name, local_texts)).items():
        if not os.path.lexists(corpus.root / path):
            files[path] = content
        elif os.path.islink(corpus.root / path):
            kept.append(path)
        elif path == SETTINGS_FILE:
            files[path] = (corpus.root / path).read_bytes()
        elif not os.path.isfile(corpus.root / path) or (corpus.root / path).read_bytes() != content:
            kept.append(path)
        elif not repository.is_committed(corpus.prefix + path):
            files[path] = content
    edited = set()
    for path, (comment, rules) in _RULE_FILES.items():
        completed = _with_rules(corpus.root / path, comment, rules)
        if completed is not None:
            files[path] = completed
            if repository.uncommitted(corpus.prefix + path) and repository.is_committed(corpus.prefix + path):
                edited.add(path)
    message = "init: restore litgit's rules for git" if founded else f"init: {name}"
    return Change(message, files, frozenset(edited)), kept


def _first_files(name: str, local_texts: bool) -> dict[str, bytes]:
    as_markdown = re.sub(r"[\\`*_\[\]<>&]", r"\\\g<0>", name)
    texts = {
        "README.md": templates.README.format(name=as_markdown),
        _PRE_COMMIT_CONFIG: read_resource("hooks", "pre-commit-config.yaml"),
        **templates.INDEX_FILES,
    }
    settings = dump_json(
        {"format_version": FORMAT_VERSION, "name": name, **({"local_texts": True} if local_texts else {})}
    )
    return {SETTINGS_FILE: settings, **{path: text.encode() for path, text in texts.items()}}


def _with_rules(path: Path, comment: str, rules: tuple[str, ...]) -> bytes | None:
    """The file with the missing rules at its end, or None if it has them all."""
    present = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    lines = {line.strip() for line in present.decode("utf-8-sig", "replace").split("\n")}
    missing = [rule for rule in rules if rule not in lines]
    if not missing:
        return None
    line_end = "\r\n" if b"\r\n" in present else "\n"
    gap = [] if not present else [""] if present.endswith(b"\n") else ["", ""]
    return present + line_end.join([*gap, comment, *missing, ""]).encode()
