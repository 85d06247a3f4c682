"""`import litgit`, as a script meets it."""

import inspect
import re
import shutil
import sys

import pytest
from harness import PROJECT, SAMPLES, Place

import litgit
from litgit import api


def test_the_example_that_leads_the_manual_runs(tmp_path, monkeypatch, capsys):
    example = re.search(r"```python\n(.*?)```", (PROJECT / "docs/reference/python.md").read_text("utf-8"), re.DOTALL)[1]
    shutil.copytree(SAMPLES, tmp_path / "papers")
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    printed = capsys.readouterr().out
    assert (printed.count("added"), len(re.findall(r":L\d+", printed))) == (4, 3)
    assert printed.splitlines()[-1].startswith("verified ")


def test_importing_the_package_loads_nothing_else(tmp_path):
    code = "import sys; before = set(sys.modules); import litgit; dir(litgit); print(*set(sys.modules) - before)"
    code += "; import litgit.api; dir(litgit.api); print(*[name for name in sys.modules if 'litgit.' in name])"
    code += "; litgit.open, litgit.Selection, litgit.LitgitError; assert 'litgit.importing' not in sys.modules"
    assert Place(tmp_path).run(sys.executable, "-c", code).stdout.split() == ["litgit", "litgit.api"]


def test_every_name_of_the_api_loads():
    assert [name for name in api.__all__ if not callable(getattr(api, name))] == []
    assert api.scan_text.__name__ == "scan"
    assert not hasattr(api, "import_fiels")


def test_every_name_is_there_and_documented():
    assert all(getattr(litgit, name) for name in litgit.__all__)
    assert "open" in set(dir(litgit)) - set(litgit.__all__)
    assert not hasattr(litgit, "opne")
    methods = [value for name, value in vars(litgit.OpenCorpus).items() if not name.startswith("_")]
    assert all(map(inspect.getdoc, [litgit.open, litgit.init, *methods]))


def test_the_default_limits_are_those_of_the_commands():
    for ours, theirs in ((litgit.OpenCorpus.find, api.Finder.find), (litgit.OpenCorpus.search, api.Ranker.search)):
        assert ours.__kwdefaults__["limit"] == theirs.__kwdefaults__["limit"]


def test_answers_follow_every_change(corpus, inbox, monkeypatch):
    monkeypatch.chdir(corpus)
    opened = litgit.open()
    monkeypatch.chdir(inbox)
    assert (opened.find("slack water").hits, opened.search("slack").hits) == ([], [])
    inbox.paper(body="Slack water comes late in every basin.")
    assert opened.import_("tides.md", dry_run=True).items
    assert not opened.find("slack water").hits
    source = opened.import_("tides.md").items[0].id
    assert [hit.id for hit in opened.find("slack water", only="holm").hits + opened.search("slack").hits] == [
        source
    ] * 2
    assert not opened.find("slack water", only="moth").hits
    location = opened.find("slack water").hits[0].location
    inbox.write("draft.md", f'| location | quote |\n| - | - |\n| {location} | "Slack water comes late" |\n')
    assert [quote.check.status for quote in opened.verify("draft.md").quotes] == ["verified"]

    path = f"sources/{source}/text.md"
    corpus.write(path, corpus.read(path).replace("Slack water comes late", "Brisk winds blow often"))
    assert (opened.find("slack water").hits, opened.search("slack").hits) == ([], [])
    assert not opened.verify("draft.md").all_verified
    corpus.write("litgit.json", '{"format_version": 1, "name": "renamed"}')
    assert opened.core.name == "renamed"
    corpus.write("litgit.json", "{")
    assert "litgit.json" in [problem.path for problem in opened.check().problems]
    (corpus / "litgit.json").unlink()
    for call in (opened.check, opened.verify, lambda: litgit.open(corpus)):
        with pytest.raises(litgit.LitgitError, match="is not a corpus"):
            call()


def test_mistaken_calls_say_what_is_wrong(corpus):
    opened = litgit.open(corpus)
    with pytest.raises(TypeError, match=r"find\(\*several\)"):
        opened.find(["one", "two"])
    with pytest.raises(litgit.LitgitError, match="needs a file"):
        opened.import_()
    with pytest.raises(litgit.LitgitError, match="limit must be at least 1"):
        opened.search("tide", limit=0)


def test_one_name_or_year_is_a_filter_as_a_list_of_them_is(corpus):
    corpus.source("holm", "The tidal lag grows.\n", authors=["Holm, Ada"], year=1998)
    corpus.source("berg", "The tidal lag shrinks.\n", authors=["Berg, Ola"], year=2001)
    opened = litgit.open(corpus)
    for given in ({"authors": "Holm"}, {"years": [1998]}, {"years": 1998}, {"years": litgit.Years(1990, 1999)}):
        assert [hit.id for hit in opened.search("lag", selection=litgit.Selection(**given)).hits] == ["holm"]
    with pytest.raises(TypeError, match="one string"):
        opened.search(["tidal", "lag"])


@pytest.mark.parametrize("option", ["lookup", "stub"])
def test_a_call_that_sends_nothing_refuses_an_option_that_needs_a_service(corpus, inbox, option):
    opened, options = api.open_corpus(corpus), api.ImportOptions(**{option: True})
    inbox.paper()
    with pytest.raises(litgit.LitgitError, match=rf"import_files\(\) .* {option}=True. import_any"):
        api.import_files(opened, [inbox.path], options)
    with pytest.raises(litgit.LitgitError, match=rf"import_book\(\) .* {option}=True"):
        api.import_book(opened, None, options)
    assert not api.list_sources(opened).sources
