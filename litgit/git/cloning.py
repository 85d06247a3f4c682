"""The files of a stranger's repository. Nothing in it or about it runs, and nobody is asked for a password."""

import contextlib
import os
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from litgit.git.repository import GitError, git_environment, run_git
from litgit.system import end_with_children

_PROTOCOLS = ("https", "http", "ssh", "git", "file")
_URL = re.compile(
    r"(?P<scheme>[a-z][a-z0-9+.-]*)://(?:(?P<user>[^/]*)@)?(?P<host>[^/?#]*)(?P<path>[^?#]*)(?P<query>[^#]*)", re.I
)
_SCP = re.compile(r"(?P<user>\w[\w.-]*)@(?P<host>\w[\w.-]*):(?P<path>[^-:#][^#]*)")
_REVISION = re.compile(r"\w[\w./+-]*")
_FETCHED = "refs/litgit/fetched"
_INERT = (
    *(f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "core.logAllRefUpdates=false", "core.protectNTFS=true"),
    *("core.protectHFS=true", "gc.auto=0", "maintenance.auto=false", "submodule.recurse=false"),
    *("core.sparseCheckout=false", "credential.interactive=false"),
)
_SETTINGS = [word for setting in _INERT for word in ("-c", setting)]
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
# This file outranks the repository's own, which could name any filter that the user has set up.
_ATTRIBUTES = "* -filter -text -ident -working-tree-encoding\n"


@dataclass(frozen=True, repr=False)
class Remote:
    url: str
    revision: str
    is_local: bool
    public: str  # without credentials; of a local one, only its name
    secrets: tuple[str, ...]


def looks_remote(word: str) -> bool:
    return bool(_URL.match(word) or _SCP.match(word))


def parse_remote(word: str) -> Remote:
    """`URL#NAME` names a branch or a tag."""
    url, _, revision = word.partition("#")
    found = _URL.fullmatch(url) or _SCP.fullmatch(url)
    parts = {key: value or "" for key, value in found.groupdict().items()} if found else {}
    scheme, user, host, path = parts.get("scheme", "ssh").lower(), *(parts.get(k, "") for k in ("user", "host", "path"))
    is_odd = not word.isprintable() or unquote(host).startswith("-") or unquote(user).startswith("-")
    if not found or is_odd or scheme not in _PROTOCOLS or not (host or scheme == "file"):
        raise GitError(f"is not an address that litgit clones. It takes {', '.join(_PROTOCOLS)} and user@host:path")
    if not re.fullmatch(r"([\w.-]*|\[[0-9a-fA-F:.]+\])(:\d+)?", host):
        raise GitError("has no valid host. In a password, write / as %2F, ? as %3F and # as %23")
    if revision and not _REVISION.fullmatch(revision):
        raise GitError("has no valid name of a branch or tag after its #")
    path = path.rstrip("/").removesuffix(".git").rstrip("/")
    public = unquote(path.rpartition("/")[2]) if scheme == "file" else f"{scheme}://{host}/{path.lstrip('/')}"
    hidden = [user, *user.split(":")] if scheme.startswith("http") or ":" in user else []
    secrets = tuple(
        form for secret in filter(None, [*hidden, parts.get("query")]) for form in (secret, unquote(secret))
    )
    return Remote(url, revision, scheme == "file", public, secrets)


def check_out(remote: Remote, scratch: Path, *, download_bytes: int, unpacked_bytes: int, stall_seconds: float) -> Path:
    """The folder, under `scratch`, with the files of the one commit. The address is fetched from, and never stored."""
    store, tree = scratch / "store", scratch / "tree"
    tree.mkdir()
    _run(scratch, "init", "--quiet", "--bare", "--template=", store.name)
    (store / "info").mkdir(exist_ok=True)
    (store / "info" / "attributes").write_bytes(_ATTRIBUTES.encode())
    _fetch(remote, store, download_bytes, stall_seconds)
    listing = _run(store, "--git-dir=.", "ls-tree", "-r", "-l", "-z", _FETCHED)
    sizes = (entry.split(maxsplit=4)[3] for entry in listing.split(b"\0") if entry)
    if sum(int(size) for size in sizes if size.isdigit()) > unpacked_bytes:
        raise GitError(f"holds more than {unpacked_bytes:,} bytes (limits.unpacked_bytes in litgit.json)")
    _run(tree, f"--git-dir={store}", "--work-tree=.", "read-tree", "--reset", "-u", _FETCHED)
    return tree


def _run(folder: Path, *words: str) -> bytes:
    done = run_git(folder, *_SETTINGS, *words)
    if done.returncode:
        raise GitError(f"could not be checked out: {_cause(done.stderr, (str(folder.parent),))}")
    return done.stdout


def _fetch(remote: Remote, store: Path, most_bytes: int, stall_seconds: float) -> None:
    # A helper would store the password that the address holds.
    forgetting = ["-c", "credential.helper="] if remote.secrets else []
    fetch = ["fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"]
    command = ["git", "--git-dir=.", *_SETTINGS, *forgetting, "-c", "fetch.unpackLimit=1", *fetch]
    protocols = "file" if remote.is_local else ":".join(name for name in _PROTOCOLS if name != "file")
    inherited = {name: value for name, value in git_environment().items() if not name.startswith("GIT_TRACE")}
    # In a session of its own, ssh has no terminal to ask at.
    with subprocess.Popen(
        [*command, "--", remote.url, f"+{remote.revision or 'HEAD'}:{_FETCHED}"],
        cwd=store,
        env={**inherited, **_NO_PROMPTS, "GIT_ALLOW_PROTOCOL": protocols},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            errors = _watch(process, store, most_bytes, stall_seconds)
        finally:
            end_with_children(process)
    if process.returncode:
        raise GitError(f"could not be cloned: {_cause(errors, remote.secrets)}")


def _watch(process: "subprocess.Popen[bytes]", store: Path, most_bytes: int, stall_seconds: float) -> bytes:
    size, grown_at = 0, time.monotonic()
    while True:
        errors = None
        with contextlib.suppress(subprocess.TimeoutExpired):
            errors = process.communicate(timeout=0.25)[1]
        with contextlib.suppress(OSError):  # git renames what it has received
            if (now := sum(file.stat().st_size for file in (store / "objects").glob("*/*"))) != size:
                size, grown_at = now, time.monotonic()
        if size > most_bytes:
            raise GitError(f"is over {most_bytes:,} bytes (limits.download_bytes in litgit.json)")
        if errors is not None:
            return errors
        if time.monotonic() - grown_at > stall_seconds:
            raise GitError(f"sent nothing for {stall_seconds:g} s (limits.stall_seconds in litgit.json)")


def _cause(errors: bytes, secrets: tuple[str, ...]) -> str:
    text = errors.decode(errors="replace")
    for secret in sorted(secrets, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)" if secret[0] != "?" else re.escape(secret), "***", text)
    lines = [line.removeprefix("fatal: ").strip() for line in text.split("\n") if line.strip()]
    return "".join(filter(str.isprintable, "; ".join(lines[:2])[:300])) or "git gave no reason"
