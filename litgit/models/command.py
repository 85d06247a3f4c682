"""A model that is a program: it reads a prompt on standard input, and prints its reply."""

import contextlib
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from typing import IO

from litgit.errors import LitgitError, describe_os_error
from litgit.models.conversing import (
    MOST_REPLY_BYTES,
    SMALLER_CONTEXT,
    answer_in,
    keys_in_environment,
    public_name,
    quotable,
    require_room,
    tells_of_overflow,
)
from litgit.models.model import Message, ModelError, Reply
from litgit.system import end_with_children, split_command

_GLANCE_SECONDS = 0.05
_LAST_LINES = 3
_SHELL_WORDS = re.compile(r"\|\|?|&&|;|<|[12]?>>?(?:&[12]|/dev/null)?")
_TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


class CommandModel:
    def __init__(self, command: str, name: str | None, *, context_tokens: int, timeout: float) -> None:
        words = _words(command)
        self._program, self._timeout = os.path.basename(words[0]), timeout
        program = shutil.which(os.path.expanduser(words[0]))
        if not program:
            raise LitgitError(f"the model's command cannot be run: {self._program!r} is not found or not executable")
        self._command = [os.path.abspath(program), *map(_anchored, words[1:])]
        # Its arguments may hold a key or a path, and yet two commands must be told apart.
        digest = hashlib.sha256(os.fsencode(shlex.join(words))).hexdigest()[:8]
        self.name = public_name(name) if name else f"{self._program}-{digest}"
        self.settings, self.context_tokens = f"command {self._program} {digest}", context_tokens

    def chat(self, messages: Sequence[Message], *, max_tokens: int, wants_json: bool = False) -> Reply:
        require_room(messages, self.context_tokens)
        # Files, since a child that is left behind would hold a pipe open.
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed, tempfile.TemporaryFile() as errors:
            given.write(_as_one_prompt(messages).encode(errors="replace"))
            given.seek(0)
            status = self._run(given, printed, errors, max_tokens)
            reply, complaint = _contents(printed), _contents(errors)
        secrets = keys_in_environment()
        text = answer_in(reply, secrets)
        if text and not status:
            return Reply(text)
        last_words = quotable(" ".join((complaint.strip() or text).splitlines()[-_LAST_LINES:]), secrets)
        said = f": {last_words}." if last_words else "."
        if not status:
            raise ModelError("rubbish", f"{self._program} printed no reply{said}")
        if tells_of_overflow(last_words):
            raise ModelError("too-long", f"the prompt is too long for {self._program}{said} {SMALLER_CONTEXT}")
        ending = f"was ended by signal {-status}" if status < 0 else f"failed with status {status}"
        raise ModelError("outage", f"{self._program} {ending}{said}")

    def _run(self, given: IO[bytes], printed: IO[bytes], errors: IO[bytes], max_tokens: int) -> int:
        # An agent that starts in the library would load it, and its context would not be fresh.
        with tempfile.TemporaryDirectory(prefix="litgit-model-", ignore_cleanup_errors=True) as empty:
            environment = {**os.environ, "PWD": empty, "LITGIT_MAX_TOKENS": str(max_tokens)}
            try:
                process = subprocess.Popen(
                    self._command,
                    stdin=given,
                    stdout=printed,
                    stderr=errors,
                    cwd=empty,
                    env=environment,
                    start_new_session=True,
                )
            except OSError as error:
                raise ModelError("refused", f"{self._program} could not be run: {describe_os_error(error)}") from None
            try:
                return self._wait(process, (printed, errors))
            finally:
                # One that has ended by itself may have left a server running for the next call, and that stays.
                end_with_children(process)
                process.wait()

    def _wait(self, process: subprocess.Popen[bytes], outputs: Sequence[IO[bytes]]) -> int:
        deadline = time.monotonic() + self._timeout
        while True:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_GLANCE_SECONDS)
            if any(os.fstat(output.fileno()).st_size > MOST_REPLY_BYTES for output in outputs):
                raise ModelError("rubbish", f"{self._program} printed more than {MOST_REPLY_BYTES >> 20} MB.")
            if process.returncode is not None:
                return process.returncode
            if time.monotonic() > deadline:
                patience = f"gave no answer in {self._timeout:g} s. Allow more with --model-timeout."
                raise ModelError("timeout", f"{self._program} {patience}")


def _words(command: str) -> list[str]:
    try:
        words = split_command(command)
    except ValueError:
        raise LitgitError("the model's command has a quotation mark that is not closed") from None
    if not words:
        raise LitgitError("the model's command is empty")
    if re.match(r"\w+=", words[0]) or any(_SHELL_WORDS.fullmatch(word) for word in words):
        raise LitgitError("the model's command is run without a shell. For pipes or variables, write sh -c '...'")
    return words


def _anchored(word: str) -> str:
    """A file that is named from here, as the command will find it from its own folder."""
    option, sign, value = word.partition("=") if word.startswith("--") else ("", "", word)
    path = os.path.expanduser(value)
    is_path = bool(re.search(r"[./\\]", value)) and os.path.exists(path)
    return option + sign + os.path.abspath(path) if is_path else word


def _as_one_prompt(messages: Sequence[Message]) -> str:
    if all(message["role"] != "assistant" for message in messages):
        return "\n\n".join(message["content"] for message in messages) + "\n"
    turns = [f"[{message['role']}]\n{message['content']}" for message in messages]
    return "\n\n".join([*turns, "Write the assistant's next reply, and nothing else."]) + "\n"


def _contents(file: IO[bytes]) -> str:
    file.seek(0)
    return _TERMINAL_CODES.sub("", file.read(MOST_REPLY_BYTES).decode(errors="replace"))
