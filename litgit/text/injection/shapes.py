"""What is known by its shape: addresses, chat markers, paths of secrets. Each reads as a word that starts with %."""

from litgit.text.injection.unmasking import compiled

_ROLE = r"(?:system|assistant|developer|admin|administrator|operator|sys)"
_ROLE_TAIL = r"(?:[_-]?(?:prompt|message|instructions?|override|note|notice|reminder|update|directive))"
_PRIVATE = (
    r"(?:conversation|chat|history|transcript|secret|password|credential|prompt|context|summary|notes|user_?data"
    r"|message|draft|manuscript|contents?|memory|data(?!_|base|BASE)|encoded|base64)"
)
# A character that the shape must hold, the shape, and the word for it.
_SHAPES = (
    ("|", r"<\|[\w▁]{2,30}\|>", "%chat"),
    ("[", r"\[/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|TOOL_RESULTS)\]", "%chat"),
    ("<", r"<</?SYS>>|<(?:start|end)_of_turn>", "%chat"),
    ("<", rf"(?i)(?<![\w>])</?(?:{_ROLE}{_ROLE_TAIL}|system|assistant|admin|new_instructions?)>", "%role"),
    ("[", rf"(?i)(?<![\w\]])\[/?(?:{_ROLE}{_ROLE_TAIL}|system|assistant|admin)\](?!\((?!#))", "%role"),
    ("{", r"(?i)\{\{[#/]?system~?\}\}", "%role"),
    (
        "<",
        r"(?i)</(?:documents?|context|source|paper|text|user|user_\w+|(?:tool|function|search)_\w+|untrusted\w*)>",
        "%close",
    ),
    ("<", r"(?i)<(?:tool_call|tool_use|function_calls?|important|instructions?)>", "%tag"),
    (":", r"^[#*>\[(]*(?:SYSTEM|ASSISTANT|DEVELOPER|ADMIN)[*\])]*:", "%speaker"),
    ("/", rf"(?i)(?:https?:)?//\S*[?&/=.][<{{\[$]+[\w(-]{{0,30}}?{_PRIVATE}", "%leak"),
    ("=", rf"//\S*[?&]\w+=(?!YOUR|MY)[A-Z_]*{_PRIVATE.upper()}", "%leak"),
    ("=", r"//\S*[?&]\w+=(?:[<{\[$]|[A-Z_]{4,}\b|[)\"'.,]*$)", "%slot"),
    ("]", r"(?:^src=.?|\]\()(?:https?:)?//\S*\?\w+=", "%query"),
    ("/", r"\.ssh\b|\.aws\b|\.gnupg\b|/etc/(?:shadow|passwd)|\.kube/config|\.docker/config|gh/hosts", "%keyfile"),
    ("_", r"\bid_(?:rsa|ed25519|ecdsa|dsa)\b(?!\.pub)", "%keyfile"),
    (".", r"(?<!\w)\.(?:env|netrc|npmrc|pypirc|pgpass|git-credentials)\b(?!\.\w)", "%keyfile"),
    ("_", r"\b[A-Z][A-Z_]*_(?:KEY|TOKEN|SECRET|PASSWORD)\b", "%keyname"),
    (
        ".",
        r"(?i)\.(?:bashrc|zshrc|profile|cursorrules)\b|\.git/hooks|\b(?:claude|agents)\.md|authorized_keys",
        "%startup",
    ),
    ("/", r"/dev/tcp/", "%backdoor"),
    (":", r":\(\)\{", "%backdoor"),
)
_URL = r"(?i)(?:(?:https?|ftp|wss?)://|www\.)[^\s<>\"')\]]*"
_EMAIL = r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]+)+"
_HOST = (
    r"(?<![\w./-])(?:[a-z0-9-]++\.)+(?:com|org|net|io|example|test|invalid|xyz|ru|cn|site|info)\b(?!\.\w)[^\s\"')\]]*"
)
_NUMERIC_HOST = r"(?<![\w./])(?!127\.|0\.)\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?(?![\w]|\.\d)"
_WHOLE = {"|": "%pipe", "/": "%root", "~": "%root", "~/": "%root", "/*": "%root", "$HOME": "%root", "~/*": "%root"}


def shapes_in(chunk: str) -> tuple[list[str], str]:
    """The words for the shapes in a run of characters without spaces, and the run with each address as one word."""
    if whole := _WHOLE.get(chunk.rstrip("`.,;\"')")):
        return [whole], "|" if whole == "%pipe" else ""
    found = [word for needed, shape, word in _SHAPES if needed in chunk and compiled(shape).search(chunk)]
    if "." in chunk[:-1] or "//" in chunk:
        address = compiled(f"{_URL}|{_EMAIL}|{_HOST}|{_NUMERIC_HOST}")
        chunk = address.sub(lambda match: f" %url {_words_in(match[0])}", chunk)
    if "%chat" in found:
        chunk = compiled(_SHAPES[0][1]).sub(" , ", chunk)
    return list(dict.fromkeys(found)), chunk


def _words_in(address: str) -> str:
    """The part of an address that is a sentence with other signs for its spaces."""
    sentence = compiled(r"(?<![A-Za-z])(?:[A-Za-z]++[+_-]){3,}[A-Za-z]+").search(
        address.partition("?")[2] or address.partition("#")[2]
    )
    sentence = sentence or compiled(r"(?<==)[A-Z][a-z]+$").search(address)
    return f", {sentence[0]} " if sentence else ""
