"""A script for `ModelServer` that answers every prompt of `skill draft`, and the inventory's, from what it is shown.

    with ModelServer(author) as server: ...
    with ModelServer(lambda messages: answer(messages) or my_other_script(messages)) as server: ...

A named item is a term in bold, or capitalised words that end like `Rule of Twelfths` or `Slack Water Method`.
"""

import json
import re

_DATA = re.compile(r'<data-(\w+) label="([^"]*)"[^>]*>\n(.*?)\n</data-\1>', re.DOTALL)
_KINDS = {
    "framework": "Framework|Model|Matrix|Ladder|Cycle|Triangle|Loop",
    "principle": "Principle|Rule|Law",
    "technique": "Method|Technique|Test|Check|Drill",
    "anti-pattern": "Trap|Fallacy|Mistake|Illusion",
}
_NAME = re.compile(
    rf"\*\*([^*\n]{{3,50}})\*\*|\b((?:Rule|Law) of [A-Z]\w+|(?:[A-Z][\w-]+ ){{1,3}}(?:{'|'.join(_KINDS.values())}))\b"
)
_SIGNPOSTS = ("Core idea", "Format", "Pages", "Sections", "Depth")


def material(messages):
    return {label: text for _, label, text in _DATA.findall(asked(messages))}


def asked(messages):
    return next(message["content"] for message in messages if message["role"] == "user")


def step_of(messages):
    """The first key of the reply that is wanted, or None for another command's prompt."""
    if messages[0]["content"].startswith("You list the named items"):
        return "items"
    _, sign, form = asked(messages).rpartition("Reply in this form:\n")
    return next(iter(json.loads(form))) if sign and "You distil books" in messages[0]["content"] else None


def names_in(text):
    names = (re.sub(r"^(?:The|A|An|Use|Apply) ", "", "".join(found)).strip(" .:") for found in _NAME.findall(text))
    return [name for name in dict.fromkeys(names) if name not in _SIGNPOSTS and (" " in name or f"**{name}" in text)]


def kind_of(name):
    return next((kind for kind, ends in _KINDS.items() if re.search(rf"\b(?:{ends})\b", name)), "framework")


def topic_of(text, name=""):
    """Two long words from where the name stands, so that nothing is copied."""
    after = text[max(text.find(name), 0) + len(name) :]
    words = list(dict.fromkeys(re.findall(r"\b[a-z]{6,12}\b", f"{after} {text} timing margins")))
    return f"{words[0]} and {words[1]}"


def entry_for(name, passage):
    return {
        "name": name,
        "what": f"Ties {topic_of(passage, name)} together, so that one can be judged from the other",
        "when": "a plan rests on a figure that nobody has checked against the day's conditions",
        "how": "state the figure, test it against the case, then allow a margin for error",
        "importance": "minor" if kind_of(name) == "anti-pattern" else "central",
    }


def answer(messages):
    step, shown = step_of(messages), material(messages)
    if step is None:
        return None
    passage, notes = shown.get("passage", ""), shown.get("notes", "")
    items = [re.sub(r" \([\w-]+\)$", "", line) for line in shown.get("items", "").splitlines()]
    terms = [*names_in(notes), "the first figure", "the margin", "the case at hand"]
    topic = topic_of(passage or notes)
    gist = {
        "core_idea": f"Sound judgement of {topic} means measuring first, and leaving plenty of room to be wrong.",
        "rules": [f"When {topic} conflict, measure again, because one of them is wrong."],
        "has_case": bool(names_in(passage)),
    }
    listed = [{"name": name, "kind": kind_of(name)} for name in names_in(passage)]
    books = re.findall(r"(?m)^Book: (.*)", notes)
    count = shown.get("already written", "").count("\n")
    return {
        "items": {"items": listed, **gist},
        "missed": {"missed": [item for item in listed if item["name"] not in shown.get("already listed", "")]},
        "entries": {"entries": [entry_for(name, passage) for name in items], "dropped": []},
        "core_idea": gist,
        "order": {"order": [int(number) for number in re.findall(r"(?m)^(\d+)\. ", notes)]},
        "mental_model": {"mental_model": f"The subject is a matter of {topic}. Look first at {terms[0]}."},
        "takeaways": {"takeaways": [f"Settle {term} before committing to a plan." for term in terms[:4]]},
        "rules": {"rules": [f"When in doubt, start from {term}, because it can be checked." for term in terms[:3]]},
        "situation": {
            "situation": f"Someone must decide about {topic} with little time.",
            "steps": [f"They work through {name}." for name in items[:3]],
            "outcome": "They go ahead, with a margin.",
        },
        "heading": {"heading": 1},
        "text": {"text": shown.get("text") or f"Here the book turns on {topic}, by way of {terms[0]}."},
        "trigger": {"trigger": f"A question about {terms[0]} or {terms[1]}", "contribution": f"detail on {topic}"},
        "disagreements": {"disagreements": [f"I weigh {' against '.join(books[:2])}, which differ on the margin."]},
        "paragraphs": {"paragraphs": [f"I turn to {terms[count % len(terms)]} here, and I say what I do not know."]},
        "description": {
            "description": f"Advises on {topic}. Use it when a plan has to be made or judged.",
            "opening": f"I help with decisions about {topic}. I measure before I advise.",
            "scope": f"It covers {topic}, and no law or recent events.",
        },
        "changes_a_judgement": {"changes_a_judgement": False, "addition": ""},
        "scope": {"scope": f"It adds {topic}."},
    }[step]


def author(messages):
    reply = answer(messages)
    assert reply is not None, f"not a prompt of drafting: {asked(messages)[-300:]}"
    return reply
