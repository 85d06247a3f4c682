"""Running an optional program on a page or two, within the time that a converter may stay silent."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from litgit.convert.document import ConversionError, Heartbeat
from litgit.errors import describe_os_error
from litgit.text.cleaning import clean_line
from litgit.text.wording import shorten

# The program is ended before its caller is, so that it is not left running and the cause can be told.
_SHARE_OF_STALL = 0.8
_LONGEST_COMPLAINT = 160


class ProgramFailedError(ConversionError):
    """The program refused its input, crashed or took too long."""


class Runner(NamedTuple):
    stall_seconds: float
    heartbeat: Heartbeat

    def run(self, command: Sequence[str], given: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
        """What the program prints."""
        name, seconds = command[0], _SHARE_OF_STALL * self.stall_seconds
        self.heartbeat()
        try:
            ended = subprocess.run(
                command, input=given, capture_output=True, timeout=seconds, env={**os.environ, **(environment or {})}
            )
        except subprocess.TimeoutExpired:
            raise ProgramFailedError(f"{name} gave no answer in {seconds:g} s (see limits.stall_seconds)") from None
        except OSError as error:
            raise ProgramFailedError(f"{name} could not be run: {describe_os_error(error)}") from error
        self.heartbeat()
        if ended.returncode:
            raise ProgramFailedError(f"{name} failed: {_complaint(ended.stderr) or f'status {ended.returncode}'}")
        return ended.stdout


def _complaint(errors: bytes) -> str:
    lines = (clean_line(line).strip("* ") for line in errors[:4096].decode("utf-8", "replace").splitlines())
    return shorten(next(filter(None, lines), ""), _LONGEST_COMPLAINT)
