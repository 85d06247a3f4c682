"""Runs litgit in a process of its own, forked from one that has loaded its modules.

Loading them is most of what a short command costs, and the tests run thousands. Hooks and workers still start cold, as
does any command whose environment would change how Python starts. COLD_STARTS=1 has them all start so.
"""

import atexit
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

_READ_AT_START = ("PYTHON", "LC_", "LANG", "PATH", "GIT_PYTHON", "HF_", "TZ", "TMP")
_STREAMS = ("stdin", "stdout", "stderr")
_LIBRARIES = ("git", "filelock", "jsonschema_rs", "yaml", "tantivy", "rapidfuzz.distance")


def _start_up(environment):
    return {name: value for name, value in environment.items() if name.startswith(_READ_AT_START)}


class WarmStart:
    def __init__(self):
        self._lock, self._server = threading.Lock(), None

    def open(self):
        """Call it in the environment that the tests share."""
        if hasattr(os, "fork") and not os.environ.get("COLD_STARTS"):
            self._start_up, self._folder = _start_up(os.environ), tempfile.TemporaryDirectory()
            command = [sys.executable, "-P", __file__, self._folder.name]
            self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def close(self):
        if self._server:
            self._server.communicate()
            self._folder.cleanup()
            self._server = None

    def run(self, words, folder, environment, typed):
        """None if the command has to start cold."""
        if not self._server or _start_up(environment) != self._start_up or not self._lock.acquire(blocking=False):
            return None
        stdin, *outputs = (Path(self._folder.name, name) for name in _STREAMS)
        try:
            stdin.write_bytes(typed.encode(errors="replace"))
            print(json.dumps([words, os.fspath(folder), environment]), file=self._server.stdin, flush=True)
            status = int(self._server.stdout.readline())
            return subprocess.CompletedProcess(words, status, *(file.read_text("utf-8", "replace") for file in outputs))
        finally:
            self._lock.release()


def _serve(streams):
    import gc
    import importlib
    import pkgutil

    import litgit

    own = (module.name for module in pkgutil.walk_packages(litgit.__path__, "litgit."))
    for name in (*_LIBRARIES, *own):
        if name != "litgit.__main__":
            with contextlib.suppress(Exception):  # the command that needs it will fail, and say why
                importlib.import_module(name)
    gc.freeze()
    while request := sys.stdin.readline():
        if child := os.fork():
            os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        else:
            _be_litgit(streams, *json.loads(request))


def _be_litgit(streams, words, folder, environment):
    from litgit.cli import main

    status = 70
    try:
        for number, name in enumerate(_STREAMS):
            with open(os.path.join(streams, name), "wb" if number else "rb") as file:
                os.dup2(file.fileno(), number)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        sys.argv[1:] = words
        status = main(words)
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        with contextlib.suppress(BaseException):
            atexit._run_exitfuncs()
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status)


WARM_START = WarmStart()

if __name__ == "__main__":
    _serve(sys.argv[1])
