import pytest
from harness import PROJECT

from litgit.checks.skills.density import density_of
from litgit.checks.skills.fidelity import check_fidelity
from litgit.libraries.coverage import Item
from litgit.libraries.markdown import to_write
from litgit.libraries.reference import Reference

BOOK = (PROJECT / "examples" / "books" / "the-patient-gauge.md").read_text(encoding="utf-8")
PREDECESSORS = PROJECT.parent / "shared" / "data" / "predecessors"


def reference(body):
    return Reference(f"# Title\n\n## Frameworks & Structure\n{body}\n\n## Key Takeaways\n- **Zorb Law**\n")


def problems(body, book=BOOK, items=None):
    found = check_fidelity("references/r.md", reference(body), book, items, "audit.md")
    return [problem for problem in found if problem.code != "skill-density"]


@pytest.mark.parametrize(
    "label",
    [
        "**The Two-Springs Rule (2.3).**",
        "**Anchor Stations**",
        "**Three-Bolt Leveling**",
        "**Monday Dip / Overlap Month**",
        "**Gauge Hopping and Cosmetic Cleaning**",
        "**Anti-pattern — Silent Re-zeroing**",
        "**Eldevane's Second Witness Test**",
        "**Test of the Second Witness**",
        "**Zweiter Zeuge (second witness)**",
        "**Limits of a short record.**",
        "**Rationale and pitfalls.**",
        "**Core idea**: x. **When to use**: y. It is **utterly wrong**",
        "**Zorb Matrix** (my label)",
        "**Zorb Matrix (own term)**: x. Use the **Zorb Matrix**",
        f"**{to_write('a name')}**",
    ],
)
def test_a_sound_label_passes(label):
    assert problems(f"- {label} and so on.") == []


@pytest.mark.parametrize(
    ("label", "code"),
    [
        ("**Zorb Matrix**", "skill-invented"),
        ("**Zorb's Law**", "skill-invented"),
        ("**Zorb Matrix (see below)**", "skill-invented"),
        ("**Monday Dip and Zorb Matrix**", "skill-invented"),
        ("**Zorb Matrix: a gauge that stands on rock in the water**", "skill-invented"),
        ("Then apply the **Zorb Matrix**", "skill-invented"),
        ("**zorbing** *(term)*", "skill-invented"),
        ("**Three Springs Rule**", "skill-unmentioned"),
        ("**Ferry Bracket Principle**", "skill-unmentioned"),
        ("**Epistemic humility.**", "skill-unmentioned"),
    ],
)
def test_a_name_that_the_book_lacks(label, code):
    [problem] = problems(f"- {label} and so on.")
    assert (problem.line, problem.code) == (4, code)
    assert "(my label)" in problem.message


def test_a_scan_and_a_book_in_chinese():
    assert problems("- **Cosmetic Cleaning**\n- **Monday Dip**", "cosrnetic c1ean-\ning, M o n d a y  d i p") == []
    assert [one.line for one in problems("- **两潮法则**\n- **月亮矩阵**", "我称之为两潮\n法则。")] == [5]


def test_the_wrong_book_is_one_warning():
    [problem] = problems("\n".join(f"- **Zorb{letter} Matrix**" for letter in "abcdefghij"))
    assert (problem.severity, "Is it the right book?" in problem.message) == ("warning", True)


@pytest.mark.parametrize(
    ("item", "code", "words"),
    [
        (Item("the Monday dips", fate="kept"), None, ""),
        (Item("strong tides", fate="kept"), None, ""),
        (Item("overlap month", fate="dropped", reason="Rarely needed."), None, ""),
        (Item("overlap month", fate="dropped", reason="n/a"), "skill-unaccounted", "without a reason"),
        (Item("overlap month", fate="kept"), "skill-unaccounted", "r.md lacks it"),
        (Item("overlap month"), "skill-unaccounted", "has no fate"),
        (Item("overlap month", fate="merged"), "skill-unaccounted", '"merged" is neither'),
        (Item("Monday dip"), "skill-fate", "Write `kept`"),
    ],
)
def test_accounting(item, code, words):
    found = problems("- **Monday dip**\n- **Strong and weak tides**", None, [item._replace(line=7)])
    assert [(one.path, one.line, one.code) for one in found] == ([("audit.md", 7, code)] if code else [])
    assert all(words in one.message for one in found)


def test_what_counts_as_an_item():
    body = """### 1. One
**Core idea**: so.
**Frameworks**:
- **Body One and Body Two (2.3).** A **lemniscate**, **not something that anyone would call a name**.
  - **When**: now. **How**: by the **Lemniscate**.
- **Anti-pattern**: haste.
- **Anti-pattern**: **gauge hopping**.
#### Overlap month
```
**code**
```"""
    assert reference(body).item_count == 7


@pytest.mark.parametrize(("tokens", "advice"), [(44, "Say when"), (45, None), (75, None), (76, "Cut what")])
def test_density(tokens, advice):
    found = check_fidelity("r.md", reference("- **Dip** ".ljust(4 * tokens, "x")), None, None, "")
    assert [(one.line, advice in one.message) for one in found] == ([(3, True)] if advice else [])


def test_density_of_a_section_without_names():
    assert "names nothing" in check_fidelity("r.md", reference("A summary."), None, None, "")[0].message
    assert check_fidelity("r.md", reference(to_write("frameworks")), None, None, "") == []


@pytest.mark.skipif(not PREDECESSORS.is_dir(), reason="needs the real libraries")
def test_real_references_are_dense_unless_they_are_prose():
    files = list(PREDECESSORS.rglob("reference-*.md"))
    outside = [file.name for file in files if not 45 <= density_of(Reference(file.read_text(encoding="utf-8"))) <= 75]
    assert (len(files), outside) == (9, ["reference-hill-king-oral-history.md"])
