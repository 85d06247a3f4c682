"""The model that a command's arguments name."""

from argparse import Namespace

from litgit.cli.output import note
from litgit.errors import LitgitError
from litgit.models.choosing import is_model_in_environment, open_model
from litgit.models.model import Model


def model_from(arguments: Namespace) -> Model | None:
    """None if neither the flags nor the environment name one."""
    is_named = any(flag is not None for flag in (arguments.model, arguments.endpoint, arguments.model_command))
    if is_named and arguments.no_model:
        raise LitgitError("--no-model and --model contradict each other")
    if arguments.no_model or not (is_named or is_model_in_environment()):
        return None
    model = open_model(
        name=arguments.model,
        endpoint=arguments.endpoint,
        command=arguments.model_command,
        context_tokens=arguments.context_tokens,
        timeout=arguments.model_timeout,
        offline=arguments.offline,
        notify=note,
    )
    if not is_named:
        note(f"Using the model {model.name}, which the environment names. --no-model uses none.")
    return model
