"""Form feeds in plain text are its page breaks, and marking them moves no line."""

import pytest

from litgit.convert.document import ConversionError
from litgit.convert.plain import read_plain
from litgit.corpus.settings import Limits


def read(tmp_path, text, source_format="text", **options):
    (tmp_path / "paper").write_bytes(text.encode())
    return read_plain(tmp_path / "paper", source_format, **options)


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("One.\n\fTwo.\n\f", "<!-- page 1 -->One.\n<!-- page 2 -->Two.\n \n"),
        ("One.\n\f\nTwo.\n\f\n", "<!-- page 1 -->One.\n<!-- page 2 -->\nTwo.\n \n"),
        ("It\frises.\n", "<!-- page 1 -->It <!-- page 2 -->rises.\n"),
        ("\f\fThree.\n", "<!-- page 1 --><!-- page 2 --><!-- page 3 -->Three.\n"),
        ("<!-- page 9 -->\n\fTwo.\n", "<!-- page 1 --><\\!-- page 9 -->\n<!-- page 2 -->Two.\n"),
        ("Only one page.\n\f\n", "Only one page.\n \n"),
    ],
)
def test_each_starts_a_page_on_the_line_where_it_stood(tmp_path, text, marked):
    assert read(tmp_path, text).text == marked


def test_in_markup_they_are_white_space(tmp_path):
    assert read(tmp_path, "One.\n\f\n# Two\n", "markdown").text == "One.\n \n# Two\n"


def test_those_that_do_not_tally_with_an_original_mark_nothing(tmp_path):
    assert read(tmp_path, "One.\n\fTwo.\n", stands_for_pages=3).text == "One.\n Two.\n"


def test_they_count_towards_the_limit_on_pages(tmp_path):
    with pytest.raises(ConversionError, match=r"has 3 pages .* limits\.pages is 2"):
        read(tmp_path, "a\fb\fc", limits=Limits(pages=2))


def test_a_hit_has_its_page_and_its_old_line(corpus, inbox):
    corpus.litgit("import", inbox.write("a.txt", "Tides of the North\n\nIt is late.\n\fThe lag\ngrows\fwith depth.\n"))
    (hit,) = corpus.ask("find", "lag grows with depth")["hits"]
    assert (hit["start"], hit["end"], hit["page"]) == (4, 5, 2)
    assert corpus.record(hit["id"])["title"] == "Tides of the North"
