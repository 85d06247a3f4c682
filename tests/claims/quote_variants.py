"""Ways to falsify a true quote, and ways to retype one faithfully. Each gives None where it does not apply."""

import re


def _at_one(pattern, replace):
    def change(quote, chance):
        found = list(re.finditer(pattern, quote))
        if not found:
            return None
        one = chance.choice(found)
        return quote[: one.start()] + replace(one) + quote[one.end() :]

    return change


MUTATIONS = {
    "negation added": _at_one(r"(?<=\w) (?=\w)", lambda _: " not "),
    "negation dropped": _at_one(r"(?<=\w) (?:not|no|never)(?= \w)|n['’]t(?= \w)", lambda _: ""),
    "digit changed": _at_one(r"[0-9]", lambda m: str((int(m[0]) + 1) % 10)),
    "sign added": _at_one(r"(?<=\w )(?=\d)", lambda _: "-"),
    "sign dropped": _at_one(r"(?<=\w )[-−](?=\d)", lambda _: ""),
    "sign turned": _at_one(r"[<>=≠+]", lambda m: {"<": ">", ">": "<", "=": "≠", "≠": "=", "+": "−"}[m[0]]),
    "point dropped": _at_one(r"(?<=\d)\.(?=\d)", lambda _: ""),
    "word changed": _at_one(r"\b[a-z]{4,}\b", lambda m: m[0][:-1] + ("x" if m[0][-1] != "x" else "y")),
    "case changed": _at_one(r"(?<=\w\w )[a-z](?=\w)", lambda m: m[0].upper()),
    "start cut": _at_one(r"^[^\W\d]{2}(?=[^\W\d]{2})", lambda _: ""),
    "end cut": _at_one(r"(?<=[a-z]{2})[a-z]{2}\W*$", lambda _: ""),
    "words joined": _at_one(r"(?<=\w\w) (?=\w)", lambda _: ""),
    "word split": _at_one(r"(?<=[a-z]{2})(?=[a-z]{2})", lambda _: " "),
    "order swapped": _at_one(r"\b([a-z]{2,}) (?!\1\b)([a-z]{2,})\b", lambda m: f"{m[2]} {m[1]}"),
}

RETYPINGS = {
    "as it is": lambda quote, _: quote,
    "line broken": _at_one(r"(?<=\w) (?=\w)", lambda _: "\n"),
    "hyphenated": _at_one(r"(?<=[a-z]{2})(?=[a-z]{2})", lambda _: "-\n"),
    "ligature": _at_one("fi", lambda _: "ﬁ"),
    "plain marks": lambda quote, _: quote.translate(str.maketrans("“”‘’–−", "\"\"''--")),
    "curly apostrophe": _at_one(r"(?<=[a-z])'", lambda _: "’"),
    "typed dash": _at_one(r"(?<=[a-z]) ?— ?(?=[a-z])", lambda _: " -- "),
    "first letter": _at_one(r"^[A-Za-z](?=[a-z]{3,}\b)", lambda m: m[0].swapcase()),
    "bracketed letter": _at_one(r"^[A-Za-z](?=[a-z]{3,}\b)", lambda m: f"[{m[0].swapcase()}]"),
    "omission": _at_one(r"(?<=[a-z]{2}) [a-z]+ (?=[a-z]{2})", lambda _: " […] "),
    "insertion": _at_one(r"(?<=[a-z]{2}) (?=[a-z]{2})", lambda _: " [so] "),
}
