"""What holds for prompts and replies, whichever way a model is reached."""

import os
import re
from collections.abc import Iterable, Sequence

from litgit.models.model import Message, ModelError
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import encodable, printable, shorten

KEY_VARIABLES = ("LITGIT_MODEL_API_KEY", "EVALUATION_API_KEY")
MOST_REPLY_BYTES = 8 << 20
SMALLER_CONTEXT = "Give the model's real context with --context-tokens."

_LONGEST_COMPLAINT = 300
# Local servers take any word for a key, such as "ollama", and a book may have that word too.
SHORTEST_REAL_KEY = 12
_OPENING_THOUGHTS = re.compile(r"\s*<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
# Some chat templates put the opening tag in the prompt.
_END_OF_THOUGHTS = re.compile(r"^</think>[^\S\n]*$", re.MULTILINE)
_OVERFLOW = re.compile(
    r"context[ _-]?(?:length|size|window|limit)|maximum context|max_model_len|too many (?:input )?tokens"
    r"|(?:prompt|input|request|message)s? (?:is |are )?too (?:long|large)|input token count|reduce the length",
    re.IGNORECASE,
)


def keys_in_environment() -> list[str]:
    return [key for variable in KEY_VARIABLES if (key := os.environ.get(variable, "").strip())]


def prompt_tokens(messages: Sequence[Message]) -> int:
    return sum(estimate_tokens(message["content"]) for message in messages)


def require_room(messages: Sequence[Message], context_tokens: int) -> None:
    """Some servers would drop the start of such a prompt, and answer as if they had read it."""
    if (tokens := prompt_tokens(messages)) >= context_tokens:
        raise ModelError(
            "too-long",
            f"a prompt of about {tokens:,} tokens does not fit a context of {context_tokens:,}. "
            "If the model takes more, say so with --context-tokens.",
        )


def tells_of_overflow(complaint: str) -> bool:
    return bool(_OVERFLOW.search(complaint))


def answer_in(reply: str, secrets: Iterable[str]) -> str:
    """Without the thoughts that come before it. A tag further on is the answer's own, as in a book on prompting."""
    text = encodable(reply).removeprefix("\ufeff").replace("\r\n", "\n")
    while thoughts := _OPENING_THOUGHTS.match(text):
        text = text[thoughts.end() :]
    if (end := _END_OF_THOUGHTS.search(text)) and "<think>" not in text[: end.start()]:
        text = text[end.end() :]
    return _hiding(text, (secret for secret in secrets if len(secret) >= SHORTEST_REAL_KEY)).strip()


def quotable(complaint: str, secrets: Iterable[str]) -> str:
    """A server's or a program's words, fit for a message."""
    words = " ".join(encodable(_hiding(complaint, secrets)).split())
    return shorten(printable(words), _LONGEST_COMPLAINT).rstrip(".")


def public_name(name: str) -> str:
    """Local servers name a model by its file, and a path of this machine is not to be committed."""
    return re.split(r"[/\\]", name.rstrip("/\\"))[-1] if re.match(r"[/\\~.]|[A-Za-z]:[/\\]", name) else name


def _hiding(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "[key]")
    return text
