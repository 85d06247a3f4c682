"""From what the user said, in flags or the environment, to a model. There is no default one."""

import os

from litgit.corpus.writes.outcome import Notify, ignore
from litgit.environment import is_switched_on
from litgit.errors import LitgitError
from litgit.models.model import Model, ModelError

NAME_VARIABLE, URL_VARIABLE, COMMAND_VARIABLE = "LITGIT_MODEL", "LITGIT_MODEL_URL", "LITGIT_MODEL_COMMAND"
DEFAULT_CONTEXT_TOKENS = 32_000
DEFAULT_TIMEOUT = 600.0


def is_model_in_environment() -> bool:
    return any(map(_variable, (NAME_VARIABLE, URL_VARIABLE, COMMAND_VARIABLE)))


def open_model(
    *,
    name: str | None = None,
    endpoint: str | None = None,
    command: str | None = None,
    context_tokens: int | None = None,
    timeout: float | None = None,
    offline: bool = False,
    notify: Notify = ignore,
) -> Model:
    """What is not given is taken from the environment. Nothing is sent or run before the first `chat`."""
    if command is None:  # a name in the environment is that of another model
        name = name or _variable(NAME_VARIABLE)
    if endpoint is None and command is None:
        endpoint, command = _variable(URL_VARIABLE), _variable(COMMAND_VARIABLE)
    context_tokens, timeout = context_tokens or DEFAULT_CONTEXT_TOKENS, timeout or DEFAULT_TIMEOUT
    if endpoint is not None and command is not None:
        raise LitgitError("both an endpoint and a command are named for the model. Choose one.")
    if command is not None:
        from litgit.models.command import CommandModel

        return CommandModel(command, name, context_tokens=context_tokens, timeout=timeout)
    if endpoint is None:
        raise LitgitError(
            f"say where the model is: --endpoint URL (or ${URL_VARIABLE}), or --model-command COMMAND. "
            "litgit has no default, since your books are sent there."
        )
    if not name:
        raise LitgitError(f"say which model the endpoint is to use: --model NAME (or ${NAME_VARIABLE})")
    if offline or is_switched_on("LITGIT_OFFLINE"):
        raise ModelError(
            "offline",
            "--offline and LITGIT_OFFLINE forbid a model's endpoint, even a local one. "
            "Lift that, or pass --model-command or --no-model.",
        )
    from litgit.models.endpoint import EndpointModel

    return EndpointModel(name, endpoint.strip(), context_tokens=context_tokens, timeout=timeout, notify=notify)


def _variable(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None
