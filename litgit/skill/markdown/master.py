"""Composing a library's SKILL.md, and entering one more book in it."""

import re
from collections.abc import Sequence

from litgit.errors import LitgitError
from litgit.libraries.budgets import Depth
from litgit.libraries.layout import MASTER, REFERENCE_NAME
from litgit.libraries.markdown import Markdown
from litgit.libraries.master import LOADING_DEPTH, LOADING_HEADING, Master, Topic
from litgit.skill.markdown.escaping import as_cell, as_yaml
from litgit.skill.markdown.fitting import TOPICS_HEADING, fit_master
from litgit.skill.markdown.linking import Trigger, entry_for, files_in, row_of, with_link
from litgit.text.cleaning import clean_line, clean_text
from litgit.text.wording import shorten

LONGEST_DESCRIPTION = 1024
_HOW_TO_LOAD = (
    "The core above stands alone. Load a reference when its trigger fits the task, before making a claim that rests "
    "on its book; load several where they differ."
)
_TABLE_HEAD = ("| Trigger in the current task | Reference and the depth it supplies |", "|---|---|")
_SCOPE_LABEL = "**Scope and currency:**"
_SCOPE = re.compile(r"\s*(?:[-*+>]\s+)?[*_]{0,2}Scope\b[^.:]{0,30}[.:]", re.IGNORECASE)
_COUNT = re.compile(r"(\*\*(?:Books|Sources):?\*\*:?\s*)(\d{1,6})(?=\s*(?:$|[|(,;·]))", re.IGNORECASE)
_ENDS_A_PARAGRAPH = re.compile(r"\s*(?:$|[#|]|[-*+]\s|\*\*|---)")


def compose_master(
    name: str,
    description: str,
    core: str,
    triggers: Sequence[Trigger],
    scope: str,
    topics: Sequence[Topic] = (),
    depth: Depth = "study",
) -> dict[str, str]:
    """Files by their path from the skill's root, fitted. `core` and `scope` are Markdown; the core may lack a title."""
    rows = [row_of([as_cell(trigger.task), entry_for(trigger)]) for trigger in triggers]
    index = [str(topic._replace(term=clean_line(topic.term.replace("*", "")))) for topic in topics]
    blocks = [
        f"---\nname: {_as_name(name)}\ndescription: {as_yaml(shorten(description, LONGEST_DESCRIPTION))}\n---",
        _titled_core(name, core),
        "---",
        LOADING_HEADING,
        _HOW_TO_LOAD,
        "\n".join([*_TABLE_HEAD, *rows]),
        f"{_SCOPE_LABEL} {clean_line(scope)}",
        *([TOPICS_HEADING, "\n".join(index)] if index else []),
        f"**Books**: {len({trigger.reference for trigger in triggers})} | **Depth**: {depth}",
    ]
    return fit_master("\n\n".join(blocks) + "\n", None)


def with_book(master_text: str, trigger: Trigger, scope: str, count: int) -> str:
    """With a row for the book, `scope` at the end of the scope, and the count. Doing it twice adds nothing."""
    master = Master(master_text)
    if master.router is None:
        raise LitgitError(f"{MASTER} has no section `{LOADING_HEADING}`, which is where a book is entered.")
    start, end = master.router.start, master.router.end
    text = master_text
    if trigger.reference not in files_in("\n".join(master.prose[start:end])):
        text = with_link(master, trigger, range(start, end), _is_reference) or _with_table(master, trigger)
        text = with_scope(text, scope) or _at_routers_end(text, f"{_SCOPE_LABEL} {clean_line(scope)}")
    return with_count(text, count) or _at_routers_end(text, f"**Books**: {count}")


def with_scope(text: str, addition: str) -> str | None:
    """None if it states no scope outside its core."""
    master, addition = Master(text), clean_line(addition)
    if not addition:
        return text
    lines, after = list(master.lines), master.router.start if master.router else len(master.lines)
    at = next((at for at in range(after, len(lines)) if _SCOPE.match(master.prose[at])), None)
    if at is not None:
        while at + 1 < len(lines) and not _ENDS_A_PARAGRAPH.match(master.prose[at + 1]):
            at += 1
        lines[at] = f"{lines[at].rstrip()} {addition}"
    elif part := next((p for p in master.parts if p.start > after and "scope" in p.title.casefold()), None):
        at = _last_words(master, part.start, part.end)
        lines[at:at] = ["", addition]
    else:
        return None
    return "\n".join(lines) + "\n"


def with_count(text: str, count: int | None) -> str | None:
    """With no count, one more than it says. None if it has no line of facts that counts the books."""
    master = Master(text)
    at = next((at for at in reversed(range(len(master.lines))) if _COUNT.search(master.prose[at])), None)
    if at is None:
        return None
    line = _COUNT.sub(lambda found: f"{found[1]}{count or int(found[2]) + 1}", master.lines[at], count=1)
    return "\n".join([*master.lines[:at], line, *master.lines[at + 1 :]]) + "\n"


def _is_reference(path: str) -> bool:
    return REFERENCE_NAME.fullmatch(path.rpartition("/")[2]) is not None


def _with_table(master: Master, trigger: Trigger) -> str:
    return _at_routers_end(master.text, "\n".join([*_TABLE_HEAD, row_of([as_cell(trigger.task), entry_for(trigger)])]))


def _at_routers_end(text: str, block: str) -> str:
    master = Master(text)
    assert master.router
    at = _last_words(master, master.router.start, master.router.end)
    return "\n".join([*master.lines[:at], "", block, *master.lines[at:]]) + "\n"


def _last_words(master: Master, start: int, end: int) -> int:
    """The number of a part's last line, leaving out the rule and the count that may close it."""
    while end > start and (not master.lines[end - 1].strip(" -") or _COUNT.search(master.lines[end - 1])):
        end -= 1
    return end


def _as_name(name: str) -> str:
    import yaml

    # YAML takes `1984`, `no` and `2020-01-01` for other things than text.
    is_text = name[:1].isalpha() and yaml.safe_load(name) == name
    return name if is_text else as_yaml(name)


def _titled_core(name: str, core: str) -> str:
    """A model may have written it, so it can neither bring its own loading note nor swallow the real one."""
    written = Markdown(Markdown(clean_text(core.replace("\r\n", "\n")).strip()).body)
    own_notes = {number for part in written.named(LOADING_DEPTH) for number in range(part.start, part.end + 1)}
    text = "\n".join(line for number, line in enumerate(written.lines, 1) if number not in own_notes)
    text = text.strip().removesuffix("\n---").rstrip()
    if fence := Markdown(text).open_fence:
        text += f"\n{fence}"
    return text if text.startswith("# ") else f"# {name.replace('-', ' ').title()}\n\n{text}".rstrip()
