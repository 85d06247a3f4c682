"""How a language model is named."""

from argparse import ArgumentParser, ArgumentTypeError

from litgit.cli.options.common import at_least


def add_model_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the model")
    group.add_argument("--model", metavar="NAME", help="as its server calls it (default: $LITGIT_MODEL)")
    place = group.add_mutually_exclusive_group()
    endpoint = "an OpenAI-compatible address (default: $LITGIT_MODEL_URL); its key is $LITGIT_MODEL_API_KEY"
    place.add_argument("--endpoint", metavar="URL", help=endpoint)
    command = "a program that reads a prompt and prints a reply (default: $LITGIT_MODEL_COMMAND)"
    place.add_argument("--model-command", metavar="COMMAND", help=command)
    place.add_argument("--no-model", action="store_true", help="use none, even if the environment names one")
    context = "what a prompt and its reply may come to (default: 32000)"
    group.add_argument("--context-tokens", type=at_least(1000), metavar="N", help=context)
    group.add_argument("--model-timeout", type=_seconds, metavar="SECONDS", help="for one reply (default: 600)")


def _seconds(word: str) -> float:
    if not word.replace(".", "", 1).isdecimal() or not 0 < float(word) <= 86_400:
        raise ArgumentTypeError(f"{word!r} is not a number of seconds, above 0 and up to a day")
    return float(word)
