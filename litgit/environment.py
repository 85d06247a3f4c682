"""Values and switches that users set in the environment."""

import os


def from_environment(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def is_switched_on(variable: str) -> bool:
    return from_environment(variable).lower() not in ("", "0", "false", "no", "off")
