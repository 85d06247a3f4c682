"""An entry that gives an identifier and no title."""

import pytest

DOI = "10.5555/tides.1998"


def paper(inbox):
    return inbox.write(
        "a.md", f"---\ntitle: Tides of the North\nauthor: Holm, Karin\ndoi: {DOI}\n---\n\nThe lag grows.\n"
    )


@pytest.mark.parametrize("order", [1, -1])
def test_it_and_its_document_are_one_source(corpus, inbox, order):
    for file in [inbox.write("a.bib", f"@article{{k98, doi={{{DOI}}}}}"), paper(inbox)][::order]:
        corpus.litgit("import", file)
    (record,) = corpus.ask("list")["sources"]
    assert (record["bib_key"], record["title"], record["fulltext"]) == ("k98", "Tides of the North", "yes")


def test_its_id_tells_it_from_others_and_it_takes_no_strangers_text(corpus, inbox):
    entries = f"""
        @article{{a, author={{Ek, Bo}}, year=2001, doi={{{DOI}}}}}
        @article{{b, author={{Ek, Bo}}, year=2001, doi={{10.5555/other}}}}
        @book{{Lind:2004, doi={{10.5555/book}}}}
    """
    ids = [item["id"] for item in corpus.ask("import", inbox.write("a.bib", entries))["items"]]
    assert [source[:-8] for source in ids] == ["ek_2001_", "ek_2001_", "lind2004_"]
    assert corpus.add(paper(inbox)) not in ids
