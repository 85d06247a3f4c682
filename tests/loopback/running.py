"""Pointing litgit at the server, and running it without a new process."""

import contextlib
import gc
import io
import os
import signal
import subprocess
import warnings
from pathlib import Path

import pytest
from harness import with_startup_code

from loopback import isolation

_PERSONAL = ("OPENALEX_API_KEY", "CROSSREF_MAILTO", "CROSSREF_API_KEY", "SEMANTIC_SCHOLAR_API_KEY", "UNPAYWALL_EMAIL")


@contextlib.contextmanager
def pointed_at(server):
    """Fails at its end if any process reached for another host."""
    folder = server.folder
    startup = f"{Path(isolation.__file__).read_text(encoding='utf-8')}\nisolate({str(folder)!r})\n"
    proxies = [name for name in os.environ if name.lower().endswith("_proxy")]
    with pytest.MonkeyPatch.context() as patch:
        for name in ("LITGIT_OFFLINE", *_PERSONAL, *proxies):
            patch.delenv(name, raising=False)
        for name, value in (server.environment | with_startup_code(folder, startup)).items():
            patch.setenv(name, value)
        isolation.isolate(folder, patch.setattr)
        yield server
    strays = folder / "strays"
    assert not strays.exists(), f"reached for other hosts: {sorted(set(strays.read_text(encoding='utf-8').split()))}"


def run_here(place, words, status):
    from litgit.cli import main

    words, out, err = list(map(os.fspath, words)), io.StringIO(), io.StringIO()
    with contextlib.ExitStack() as stack:
        # What the program sets for its whole process must not outlast it.
        stack.callback(gc.set_threshold, *gc.get_threshold())
        for number in (signal.SIGTERM, signal.SIGHUP):
            stack.callback(signal.signal, number, signal.getsignal(number))
        stack.enter_context(warnings.catch_warnings())
        stack.enter_context(contextlib.chdir(place))
        stack.enter_context(contextlib.redirect_stdout(out))
        stack.enter_context(contextlib.redirect_stderr(err))
        try:
            code = main(words)
        except SystemExit as stop:
            code = stop.code
    said = out.getvalue() + err.getvalue()
    assert "a bug in litgit" not in said, said
    assert status is None or code == status, f"exit {code}: {said}"
    return subprocess.CompletedProcess(words, code, out.getvalue(), err.getvalue())
