"""No falsified quote verifies, and every faithful retyping does, however the source was typeset."""

import random
import re

from hypothesis import given
from hypothesis import strategies as st
from quote_variants import MUTATIONS, RETYPINGS

from litgit.claims.matching.quoted_text import QuotedText

WORDS = (
    "the lag grows with depth|is not small|never first|can’t differ|a typical basin|non-linear flow|by 1.5 hours"
    "|at −15 degrees|some 1,000 tides|of 5 mW each|where p < 0.05 holds|if x ≠ y then|near 10³ metres"
    "|the “fine” tide|water—cold water|from 10–20 days|as in [12] above|it's over|größer als"
)
SENTENCES = st.lists(st.sampled_from(WORDS.split("|")), min_size=2, max_size=6, unique=True).map(
    lambda parts: f"Mussels {' '.join(parts)} today."
)


def typeset(sentence, chance):
    def word(found):
        plain = found[0]
        turned = f"<!-- page 2 --> {plain}"
        forms = [f"{plain[:2]}-\n{plain[2:]}", plain.replace("fi", "ﬁ"), turned, f"\n{plain}"]
        return chance.choice([*forms, plain, plain])

    text = re.sub(r"(?<= )[a-z]{4,}(?= )", word, sentence)
    return QuotedText(f"Before it.\n{text}\nAfter it.\n"), [(2, 2 + text.count("\n"))]


@given(SENTENCES, st.integers().map(random.Random))
def test_no_mutation_verifies(sentence, chance):
    text, lines = typeset(sentence, chance)
    for name, mutate in MUTATIONS.items():
        if quote := mutate(sentence, chance):
            assert text.check(quote, lines).status in ("near", "missing"), (name, quote)


@given(SENTENCES, st.integers().map(random.Random))
def test_every_faithful_retyping_verifies(sentence, chance):
    text, lines = typeset(sentence, chance)
    for name, retype in RETYPINGS.items():
        if quote := retype(sentence, chance):
            assert text.check(quote, lines).status == "verified", (name, quote)
