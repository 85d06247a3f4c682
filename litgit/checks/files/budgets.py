"""Budgets: in tokens for what agents load, and in bytes for what git has to keep."""

import re
from collections.abc import Iterator

from litgit.checks.problem import Problem
from litgit.claims.verifying.quoted_files import holds_quotes
from litgit.corpus.layout import CANDIDATES, GLOSSARY, TEXT_NAME, TRAPS, name_in_source, source_of
from litgit.corpus.record import Record
from litgit.corpus.settings import Budgets, Settings
from litgit.corpus.templates import CARD, ROUTE
from litgit.text.tokens import estimate_tokens

_KINDS = {GLOSSARY: "glossary", TRAPS: "traps"}
_KINDS_IN_A_SOURCE = {"route.md": "route", "card.md": "card", "notes.md": "notes"}
_REMEDIES = {
    "route": "Put the rest on the card",
    "card": "Put the rest in notes.md",
    "notes": "Take out what you no longer need",
    "glossary": "Take out the ideas that no claim needs",
    "traps": "Take out the traps that have been mended",
    "finding": "Split the claim into several",
}
_OWN_KEYS = re.compile(r"(?m)^(?:id|draft|checksum|text_sha256): *\S{1,200} *$\n?")
_MERGED = "\n## Merged from another record "


def check_tokens(path: str, text: str, budgets: Budgets) -> Iterator[Problem]:
    kind = _KINDS.get(path) or _KINDS_IN_A_SOURCE.get(name_in_source(path) or "") or (holds_quotes(path) and "finding")
    if not kind or estimate_tokens(text) <= (most := getattr(budgets, f"{kind}_tokens")):
        return
    if (tokens := estimate_tokens(body := _written(text))) <= most:
        return
    excess = f"has {tokens:,} tokens, and budgets.{kind}_tokens is {most:,}"
    if kind in ("route", "card") and all(estimate_tokens(_written(part)) <= most for part in _merged_parts(body)):
        yield Problem(path, 1, "budget-draft", f"a merge joined two {kind}s, so this one {excess}. Write them as one.")
    elif kind == "route" and _is_litgits_draft(path, text):
        yield Problem(path, 1, "budget-draft", f"litgit's draft of this route {excess}. Rewrite it.")
    else:
        yield Problem(path, 1, f"budget-{kind}", f"this file {excess}. {_REMEDIES[kind]}, or raise the budget.")


def check_summary(record: Record, budgets: Budgets) -> Iterator[tuple[str, str]]:
    """The code and the message."""
    summary = record.text("summary") or ""
    if (tokens := estimate_tokens(summary)) > budgets.summary_tokens:
        excess = f"has {tokens:,} tokens, and budgets.summary_tokens is {budgets.summary_tokens:,}"
        if record.proposed("summary", summary):
            yield "budget-draft", f"the summary that litgit proposed {excess}. Shorten it."
        else:
            yield "budget-summary", f"the summary {excess}. Shorten it, and put the rest in the route or the abstract."


def check_bytes(path: str, size: int, settings: Settings, *, is_original: bool = False) -> Iterator[Problem]:
    if name_in_source(path) == TEXT_NAME:
        name, most, remedy = "limits.text_bytes", settings.limits.text_bytes, "Split the work into parts"
    elif path == CANDIDATES:
        name, most, remedy = "limits.text_bytes", settings.limits.text_bytes, "Harvest from fewer seeds"
    elif is_original:
        name, most, remedy = "budgets.original_bytes", settings.budgets.original_bytes, "Keep it in Git LFS"
    else:
        name, most, remedy = "budgets.file_bytes", settings.budgets.file_bytes, "Keep it elsewhere or in Git LFS"
    if size > most:
        message = f"this file has {size:,} bytes, and {name} is {most:,}. {remedy}, or raise that number."
        yield Problem(path, 1, "budget-bytes", message)


def _written(text: str) -> str:
    """Without litgit's own keys and the template's advice. Other keys and comments count: an agent loads them too."""
    from litgit.knowledge.guides import split_front_matter

    parts = split_front_matter(text)
    body = f"{_OWN_KEYS.sub('', parts.front or '', 4).strip()}\n{parts.body.strip()}"
    for advice in re.findall(r"(?s)<!--.*?-->", ROUTE + CARD):
        body = body.replace(advice, "", 1)
    return body.strip()


def _merged_parts(body: str) -> list[str]:
    first, *others = body.split(_MERGED)
    return [first, *(re.sub(r"\A.*\n+(?:```yaml\n[^`]*```)?", "", part) for part in others)]


def _is_litgits_draft(path: str, text: str) -> bool:
    from litgit.knowledge.drafting import is_untouched

    return is_untouched(source_of(path) or "", text)
