import textwrap

import pytest
from harness import PROJECT

from litgit.checks.skills.fidelity import check_copying

BOOK = (PROJECT / "examples" / "books" / "the-patient-gauge.md").read_text(encoding="utf-8")
LINE, PASSAGE = next((number, line) for number, line in enumerate(BOOK.split("\n"), 1) if "November" in line)
WORDS = PASSAGE.replace("'", "").split()
CHINESE = (
    "观测潮位的人首先要选定一处不会干涸的岸壁，把标尺牢牢固定在岩石上。每逢周一平潮前后，用卷尺量一次水面，"
    "再同仪器的读数并排记下。倘若连续三回偏向同一侧，就说明零点已经移动，应当立刻重新测量高程，并在日志里写明缘由。"
)


def codes(text, book=BOOK):
    return [problem.code for problem in check_copying("r.md", text, {"the book": book})]


def test_a_copy_is_reported_with_both_places():
    [problem] = check_copying("r.md", f"# Title\n\nIn short: {PASSAGE}\n", {"Other": "Nothing.", "Gauge": BOOK})
    assert (problem.line, problem.code, problem.severity) == (3, "skill-copied", "error")
    assert 'words from "One November night' in problem.message
    assert f"repeat line {LINE} of Gauge, word for word" in problem.message


@pytest.mark.parametrize(
    "text",
    [
        textwrap.fill(PASSAGE, 30),
        "\n".join(f"- {sentence.upper()};" for sentence in PASSAGE.split(". ")),
        " ".join("thing" if at % 9 == 8 else word for at, word in enumerate(WORDS)),
        " ".join(word for at, word in enumerate(WORDS) if at % 12),
        " ".join(f"**{word}**" if at % 10 == 0 else word for at, word in enumerate(WORDS)),
        f"# {PASSAGE}",
        f'A 6" pipe. {PASSAGE} A 9" pipe.',
    ],
)
def test_a_disguised_copy_is_found(text):
    assert codes(text) == ["skill-copied"]


def test_a_copy_with_every_third_word_swapped_is_a_warning():
    assert codes(" ".join("thing" if at % 3 == 2 else word for at, word in enumerate(WORDS))) == ["skill-echoed"]
    assert codes(" ".join(sorted(WORDS))) == []


def test_a_copy_is_found_across_a_page_with_its_footnotes():
    furniture = "\n\n" + "1. A note on something else. " * 20 + "\n<!-- page 8 label=vi -->\nTHE PATIENT GAUGE\n\n"
    book = PASSAGE.replace("week later", f"week{furniture}la-\nter")
    [problem] = check_copying("r.md", PASSAGE, {"the book": book})
    assert (problem.code, "lines 1-8" in problem.message) == ("skill-copied", True)


@pytest.mark.parametrize("marks", ['"{}"', "“{}”", "'{}'", "> {}", "«{}»", "*“{}”*"])
def test_a_short_quotation_is_fine_and_a_long_one_is_not(marks):
    assert codes(f"She writes:\n{marks.format(' '.join(WORDS[:45]))}\n") == []
    assert codes(marks.format(" ".join(WORDS)), " ".join(WORDS)) == ["skill-echoed"]
    assert codes(marks.format(" ".join(BOOK.replace("'", "").split()[60:300]))) == ["skill-copied"]


def test_a_sentence_or_two_without_quotation_marks():
    assert codes(" ".join(WORDS[:15])) == []
    assert codes(" ".join(WORDS[:38])) == ["skill-echoed"]


def test_chinese_is_measured_in_tokens():
    assert codes(CHINESE.replace("，", " ").replace("卷尺", "皮尺") + "完", f"序\n{CHINESE}完") == ["skill-copied"]
    assert codes(CHINESE[:30], CHINESE) == []
    assert codes(f"「{CHINESE}」", CHINESE) == []


def test_titles_and_names_in_the_books_order_are_fine():
    titles = [" ".join(WORDS[at : at + 6]) for at in range(0, 90, 6)]
    assert codes("\n".join(f"### {title}" for title in titles)) == []
    assert codes("\n".join(f"- **{title}**" for title in titles)) == []


def test_code_may_be_exact_until_it_is_long():
    lines = [f"level_{number} = read_gauge({number * 37}) - zero" for number in range(60)]
    assert codes("\n".join(["```", *lines[:15], "```"]), "\n".join(lines)) == []
    assert codes("\n".join(["```", *lines, "```"]), "\n".join(lines)) == ["skill-echoed"]


def test_a_patchwork_of_short_copies():
    words = BOOK.split()
    text = "\n".join(f"- {' '.join(words[at : at + 20])}" for at in range(700, 60, -30))
    [problem] = check_copying("r.md", text, {"the book": BOOK})
    assert "of this file repeats the book" in problem.message


def test_empty_and_monotonous_texts():
    assert codes("") == codes(PASSAGE, "") == []
    assert "skill-copied" in codes("ha " * 500, "ha " * 20_000)
