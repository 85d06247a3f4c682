"""Records of invented works, as the search of several databases gives them."""

import random
from itertools import accumulate, product

SYLLABLES = [a + b + c for a, b, c in product("bdfgklmnprstv", "aeiou", ("", "l", "n", "r"))]


def _lexicon(chance, size):
    """Draws words as unevenly as a language does."""
    words = ["".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))) for _ in range(size)]
    weights = list(accumulate(1 / (rank + 10) for rank in range(size)))
    return lambda count: chance.choices(words, cum_weights=weights, k=count)


def search_results(count, crowd=None, seed=1):
    """Fields by id, where an id is `<work>-<copy>`. A crowd of `generic`, `author` or `copies` takes a quarter."""
    chance = random.Random(seed)
    words, names, journals = _lexicon(chance, 20_000), _lexicon(chance, 30_000), _lexicon(chance, 400)

    def work():
        year, first = chance.randint(1995, 2024), chance.randint(2, 1500)
        return {
            "title": " ".join([chance.choice(("Effects of", "A study of", "The")), *words(chance.randint(4, 12))]),
            "authors": [f"{name.title()}, {words(1)[0].title()}" for name in names(chance.randint(1, 6))],
            "year": year,
            "journal": f"Journal of {journals(1)[0].title()} Research",
            "volume": str(year - 1990 + chance.randint(0, 40)),
            "number": str(chance.randint(1, 12)),
            "pages": f"{first}-{first + chance.randint(3, 20)}",
        }

    records, favourite = {}, work()
    while len(records) < count:
        name, fields = f"w{len(records)}", work()
        if crowd and len(records) < count // 4:
            if crowd == "copies":
                records[f"favourite-{name}"] = _as_another_database_has_it(favourite, chance)
                continue
            fields |= {"title": "Editorial"} if crowd == "generic" else {"authors": favourite["authors"]}
        records[f"{name}-0"] = fields
        for copy in range(min(chance.choice((0, 0, 0, 1, 2)), count - len(records))):
            records[f"{name}-{copy + 1}"] = _as_another_database_has_it(fields, chance)
    return records


def _as_another_database_has_it(fields, chance):
    title, slip = fields["title"], chance.randrange(len(fields["title"]))
    changes = (
        {"title": chance.choice((title.upper(), f"[{title}]. [German]", title[:slip] + title[slip + 1 :]))},
        {"authors": [name[: name.index(",") + 3] + "." for name in fields["authors"][:3]]},
        {"journal": f"J {fields['journal'].split()[2][:5]} Res"},
        {"pages": fields["pages"].partition("-")[0]},
        {"number": None},
    )
    return fields | {key: value for change in chance.sample(changes, 2) for key, value in change.items()}
