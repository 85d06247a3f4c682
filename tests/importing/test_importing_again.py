"""A bibliography imported over the years: upstream's changes, the user's edits, and both."""

import json
import shutil

import pytest
from shelving import TIDES, WEIRS, bring, entry, records, said, statuses

from litgit.bibliography.entry import Note
from litgit.importing.entries.notes import imported_notes, with_notes


@pytest.fixture
def refs(corpus, inbox):
    """Writes the bibliography with these changes to its first entry, and imports it."""

    def write_and_import(name="refs.bib", key="holm98", options=None, **changes):
        first = entry(key, {**TIDES, "pages": "1--9", "keywords": "tides, fjords"}, **changes)
        return bring(corpus, inbox.write(name, first + entry("lind04", WEIRS)), **(options or {}))

    assert statuses(write_and_import()) == ["added", "added"]
    return write_and_import


def edit(corpus, **fields):
    corpus.edit(records(corpus)["holm98"]["id"], **fields)
    corpus.commit_all()


@pytest.mark.parametrize("name", ["refs.bib", "refs (1).bib"])
def test_nothing_changed_means_no_commit(corpus, refs, name):
    edit(corpus, title="Mine", pages=None)
    report = refs(name)
    assert (statuses(report), report.outcome.commits, corpus.changes()) == (["unchanged"] * 2, [], [])
    assert said(report).strip() == ""


@pytest.mark.parametrize("name", ["refs.bib", "later.bib"])
def test_upstream_changes_come_in_and_edits_stay(corpus, refs, name):
    source = records(corpus)["holm98"]["id"]
    edit(corpus, journal="Coastal Letters", shelf="B4")
    report = refs(name, title="Tidal Lags in Narrow Fjords", year=1999, volume=7)
    record = records(corpus)["holm98"]
    assert statuses(report) == ["updated", "unchanged"]
    assert (record["id"], record["title"], record["year"], record["volume"]) == (
        source,
        "Tidal Lags in Narrow Fjords",
        1999,
        "7",
    )
    assert (record["journal"], record["shelf"]) == ("Coastal Letters", "B4")
    assert corpus.committed_paths() == [f"sources/{source}/source.json"]


def test_a_change_that_upstream_takes_back_goes_again(corpus, refs):
    before = records(corpus)
    refs(pages="2--8", note="Check")
    refs()
    assert records(corpus) == before


def test_only_the_same_file_can_delete_a_field(corpus, refs):
    assert statuses(refs("lean.bib", pages=None)) == ["unchanged"] * 2
    refs(pages=None, year=None)
    assert ("pages" in records(corpus)["holm98"], records(corpus)["holm98"]["year"]) == (False, None)


@pytest.mark.parametrize(("prefer", "pages"), [("ours", "3-4"), ("theirs", "5-6")])
@pytest.mark.parametrize("name", ["refs.bib", "later.bib"])
def test_a_conflict_is_told_until_it_is_settled(corpus, refs, name, prefer, pages):
    edit(corpus, pages="3-4")
    for commits in (1, 0):
        report = refs(name, pages="5--6", volume=2)
        assert (report.items[0].conflicts, len(report.outcome.commits)) == (["pages"], commits)
        assert "--prefer" in said(report)
        assert records(corpus)["holm98"]["pages"] == "3-4"
    refs(name, pages="5--6", volume=2, options={"prefer": prefer})
    report = refs(name, pages="5--6", volume=2)
    assert (records(corpus)["holm98"]["pages"], report.items[0].conflicts, report.outcome.commits) == (pages, [], [])


def test_the_same_correction_on_both_sides_is_no_conflict(corpus, refs):
    edit(corpus, pages="5-6")
    assert refs(pages="5--6").items[0].conflicts == []
    refs(pages="7--8")
    assert records(corpus)["holm98"]["pages"] == "7-8"


def test_tags_from_both_sides_are_kept(corpus, refs):
    edit(corpus, keywords=["tides", "to read"])
    assert refs(keywords="fjords, lag").items[0].conflicts == []
    assert records(corpus)["holm98"]["keywords"] == ["to read", "lag"]


def test_markup_follows_its_title(corpus, refs):
    refs(title=r"Tidal Lag in \emph{Narrow} Fjords")
    assert "emph" in records(corpus)["holm98"]["latex"]["title"]
    refs("later.bib", title="Tidal Lags in Narrow Fjords")
    assert "latex" not in records(corpus)["holm98"]


def test_two_bibliographies_that_differ_do_not_take_turns(corpus, refs):
    refs("colleague.bib", pages="11--19")
    for report in (refs(), refs("colleague.bib", pages="11--19")):
        assert report.outcome.commits == []


def test_another_key_with_the_same_doi_fills_gaps_and_both_keys_work(corpus, refs, inbox):
    refs(doi="10.5555/tides")
    other = entry("WOS:17", TIDES, title="TIDAL LAG IN NARROW FJORDS", doi="https://doi.org/10.5555/TIDES", volume=7)
    report = bring(corpus, inbox.write("search.bib", other))
    record = records(corpus)["holm98"]
    assert (record["aliases"], record["volume"], record["title"]) == (["WOS:17"], "7", TIDES["title"])
    assert "same work as holm98" in said(report)
    assert "differs from the record, which stays, in title" in said(report)
    assert bring(corpus, inbox / "search.bib").outcome.commits == refs(doi="10.5555/tides").outcome.commits == []


def test_a_key_that_changes_upstream_leaves_the_old_one_in_charge(corpus, refs):
    assert statuses(refs(key="holmTidal1998")) == ["updated", "unchanged"]
    assert records(corpus)["holm98"]["aliases"] == ["holmTidal1998"]
    refs(key="holmTidal1998", volume=3)
    assert records(corpus)["holm98"]["volume"] == "3"


def test_a_wholly_new_title_is_taken_with_a_warning(corpus, refs):
    assert "wholly new title" in said(refs(title="Why the Water Is Late"))
    assert records(corpus)["holm98"]["title"] == "Why the Water Is Late"


def test_a_new_work_never_takes_an_old_key(corpus, refs, inbox):
    """As when a reference manager numbers its keys afresh."""
    moved = entry("holm98", TIDES, title="Mussels on Piers") + entry("holm98a", {**TIDES, "pages": "1--9"})
    report = bring(corpus, inbox.write("refs.bib", moved))
    held = records(corpus)
    assert (held["holm98"]["title"], held["holm98"]["aliases"]) == (TIDES["title"], ["holm98a"])
    assert (held["holm98_2"]["title"], held["holm98_2"]["imported_key"]) == ("Mussels on Piers", "holm98")
    assert "belongs to another work" in "".join(report.outcome.warnings)
    assert "does not have 1 source" in said(report)
    assert bring(corpus, inbox / "refs.bib").outcome.commits == []


def test_edits_that_are_not_committed_stay_so(corpus, refs):
    source = records(corpus)["holm98"]["id"]
    corpus.edit(source, journal="Mine")
    report = refs(volume=4)
    assert (corpus.record(source)["journal"], corpus.record(source)["volume"]) == ("Mine", "4")
    assert (report.outcome.commits, corpus.changes()) == ([], [f" M sources/{source}/source.json"])
    assert "commit --all" in said(report)


def test_a_removed_source_comes_back_only_when_asked(corpus, refs):
    source = records(corpus)["holm98"]["id"]
    corpus.litgit("remove", "holm98", "--reason", "off topic")
    report = refs(volume=9)
    assert (statuses(report), report.outcome.commits) == (["skipped", "unchanged"], [])
    assert "off topic" in said(report)
    refs(volume=9, options={"restore": True})
    assert (records(corpus)["holm98"]["id"], records(corpus)["holm98"]["volume"]) == (source, "9")


def test_renamed_and_merged_sources_are_still_known(corpus, refs):
    corpus.litgit("rename", "holm98", "tides")
    assert refs().outcome.commits == []
    corpus.litgit("merge", "tides", "lind04", "--yes")
    assert refs().outcome.commits == []
    refs(volume=5)
    assert [record["volume"] for record in records(corpus).values()] == ["5"]


def test_a_record_that_does_not_parse_is_left_alone(corpus, refs):
    path = f"sources/{records(corpus)['holm98']['id']}/source.json"
    corpus.write(path, "{")
    assert statuses(refs(volume=2)) == ["failed", "unchanged"]
    assert corpus.changes() == [f" M {path}"]


def test_entries_without_keys_are_known_again(corpus, inbox):
    def ris(*works):
        return "".join(
            f"TY  - JOUR\nAU  - Holm, Karin\nTI  - {t}\nPY  - 1998\nIS  - {n}\n{more}ER  - \n" for t, n, more in works
        )

    works = [("Editorial", 1, ""), ("Editorial", 2, ""), ("Tidal lag in narow fjords", 3, "")]
    first = bring(corpus, inbox.write("found.ris", ris(*works)))
    assert statuses(first) == ["added"] * 3
    assert bring(corpus, inbox.write("copy.ris", ris(*reversed(works)))).outcome.commits == []
    works[1:] = [("Editorial", 2, "VL  - 5\n"), ("Tidal lag in narrow fjords", 3, "")]
    again = bring(corpus, inbox.write("found.ris", ris(*works)))
    assert statuses(again) == ["unchanged", "updated", "updated"]
    assert [item.id for item in again.items] == [item.id for item in first.items]


def test_the_records_bytes_depend_on_the_input_alone(corpus, refs, inbox):
    source = records(corpus)["holm98"]["id"]
    written = corpus.read(f"sources/{source}/source.json")
    assert written == json.dumps(json.loads(written), indent=2, ensure_ascii=False) + "\n"
    assert str(inbox.path) not in written


def test_notes_are_rewritten_in_place_and_the_users_own_stay():
    first = [Note("A", "one"), Note("C", "three")]
    text = "Mine.\n\n" + with_notes("", dict(first), first) + "\nAlso mine.\n"
    later = [Note("Z", "zero"), Note("A", "uno"), Note("B", "two")]
    changed = with_notes(text, {**dict(later), "C": None}, later)
    assert list(imported_notes(changed).items()) == [tuple(note) for note in later]
    assert (changed.startswith("Mine.\n\n"), changed.endswith("-->\n\nAlso mine.\n")) == (True, True)


def test_a_restored_source_keeps_every_key(corpus, refs):
    corpus.litgit("rename", "holm98", "Holm:1998")
    corpus.litgit("remove", "holm98")
    refs(options={"restore": True})
    assert "holm98" in records(corpus)["Holm:1998"]["aliases"]


def test_a_removed_work_stays_out_under_another_key(corpus, refs):
    corpus.litgit("remove", "holm98")
    assert statuses(refs("theirs.bib", key="HolmTidal")) == ["skipped", "unchanged"]


@pytest.mark.parametrize("name", ["refs.bib", "later.bib"])
def test_a_merge_of_unlike_entries_outlasts_their_changes(corpus, inbox, name):
    both = entry("a", TIDES) + entry("b", TIDES, journal="Coast Lett.", year=1997)
    bring(corpus, inbox.write("refs.bib", both))
    corpus.litgit("merge", "a", "b", "--yes")
    bring(corpus, inbox.write(name, entry("a", TIDES) + entry("b", TIDES, journal="Coast Lett.", year=1997, volume=4)))
    assert [(key, record["volume"], record["year"]) for key, record in records(corpus).items()] == [("a", "4", 1998)]


def test_two_projects_files_of_one_name_are_two_bibliographies(corpus, inbox):
    full = inbox.write("thesis/refs.bib", entry("a", TIDES, doi="10.5555/a") + entry("b", WEIRS))
    lean = inbox.write("paper/refs.bib", entry("a", TIDES, volume=2) + entry("b", WEIRS, title="Salt Marsh Birds"))
    bring(corpus, full)
    assert "does not have" not in said(bring(corpus, lean))
    held = records(corpus)
    assert (held["a"]["doi"], held["b"]["title"], held["b_2"]["title"]) == (
        "10.5555/a",
        WEIRS["title"],
        "Salt Marsh Birds",
    )
    shutil.rmtree(corpus / ".litgit")  # as in a colleague's clone
    assert bring(corpus, lean).outcome.commits == bring(corpus, full).outcome.commits == []


def test_a_key_that_now_names_a_paper_elsewhere_is_a_clash(corpus, refs):
    report = refs(title="Salt Marsh Birds", journal="Birds", pages="70--80")
    assert (statuses(report), records(corpus)["holm98"]["title"]) == (["added", "unchanged"], TIDES["title"])


def test_another_search_under_the_same_name_has_lost_nothing(corpus, refs, inbox):
    assert "does not have" not in said(bring(corpus, inbox.write("refs.bib", entry("new", WEIRS, title="Eels"))))


def test_in_press_becomes_published(corpus, inbox):
    bring(corpus, inbox.write("refs.bib", entry("k", TIDES, year="in press", title="Tidal Lag in teh Narrow Fjords")))
    report = bring(corpus, inbox.write("refs.bib", entry("k", TIDES, title="Tidal Lag in the Narrow Arctic Fjords")))
    assert (statuses(report), report.outcome.warnings) == (["updated"], [])
    assert (records(corpus)["k"]["year"], "date_text" in records(corpus)["k"]) == (1998, False)


def test_a_deletion_is_called_one(corpus, refs):
    assert refs(pages=None, volume=2).items[0].reason == "brought in: volume; took out: pages"


@pytest.mark.parametrize("name", ["out.bib", "out.biblatex", "out.json", "out.ris", "out.csv"])
def test_litgits_own_export_is_no_news(corpus, refs, inbox, name):
    refs(title=r"DNA, ZnO and $\overline{\mathcal{M}}_{g,n}$ in \emph{Salix}", crossref="absent", month="May")
    corpus.add(inbox.paper(title="Growth of GaN"))
    edit(corpus, journal="Coast & Sea")
    corpus.litgit("export", "-o", inbox / name)
    report = bring(corpus, inbox / name)
    assert (statuses(report), said(report).strip()) == (["unchanged"] * 3, "")


def test_renumbered_rows_make_no_copies(corpus, inbox):
    rows = ['"Holm, Karin",Tidal Lag,1998', '"Lind, Bo",Weirs in teh Cold,2004']
    bring(corpus, inbox.write("one.csv", f"ID,Author,Title,Year\n1,{rows[0]}\n2,{rows[1]}\n"))
    report = bring(corpus, inbox.write("two.csv", f"ID,Author,Title,Year\n1,{rows[1]}\n2,{rows[0]}\n"))
    assert (statuses(report), "belongs to another work" in said(report)) == (["unchanged"] * 2, True)
    bring(corpus, inbox.write("three.csv", f"ID,Author,Title,Year\n2,{rows[1].replace('teh', 'the')}\n"))
    assert {key: record["title"] for key, record in records(corpus).items()} == {
        "1": "Tidal Lag",
        "2": "Weirs in the Cold",
    }


def test_a_key_that_the_export_had_to_change_is_known(corpus, inbox):
    bring(corpus, inbox.write("refs.bib", entry("chen17", TIDES) + entry("Chen17", WEIRS)))
    corpus.litgit("export", "-o", inbox / "out.bib")
    assert statuses(bring(corpus, inbox / "out.bib")) == ["unchanged"] * 2


def test_an_entry_that_is_known_by_its_pmid_is_said_to_be(corpus, inbox):
    bring(corpus, inbox.write("one.bib", entry("holm98", TIDES, pmid="12345")))
    report = bring(corpus, inbox.write("other.bib", entry("tides", TIDES, pmid="12345")))
    assert "is the same work as holm98, by its PMID" in said(report)
