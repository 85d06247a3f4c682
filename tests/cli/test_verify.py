"""`verify`, the hook's check of quotes, and carrying locations over to a new text."""

import hashlib

import pytest

from litgit.claims.hits import HITS_HEADER

TEXT = "Tides.\nThe lag is not small in any basin.\nMussels gain 1.5 grams each year.\n"
LAG, MUSSELS = "The lag is not small in any basin.", "Mussels gain 1.5 grams"
FINDING = "findings/lag.md"


def finding(*rows):
    return "\n".join(["# Lag", HITS_HEADER, *(f'| {who} | {at} | "{quote}" | same | |' for who, at, quote in rows), ""])


def statuses(corpus, *words, status):
    return [quote["status"] for quote in corpus.ask("verify", *words, status=status)["quotes"]]


@pytest.fixture
def cited(corpus):
    corpus.source("holm", TEXT, bib_key="h98")
    corpus.source("stub")
    corpus.write(FINDING, finding(("h98", "holm:L2", LAG)))
    corpus.commit_all()
    return corpus


def test_each_status_and_code(cited):
    cited.source("far", fulltext="local", text_sha256="0" * 64)
    rows = [
        (("holm", "holm:L2-L3", f'{MUSSELS}" and "{LAG}'), "verified", None),
        (("holm", "holm:L2", "The lag is … small"), "verified", "caution"),
        (("holm", "holm:L1", LAG), "moved", "moved"),
        (("holm", "holm:L2-L3", f'{LAG}" "Mussels gain 15 grams'), "near", "near"),
        (("holm", "holm:L2", "Whales prefer quiet water."), "missing", "missing"),
        (("holm", "holm:L2", "[all mine]"), "unchecked", "unchecked"),
        (("stub", "holm:L2", LAG), "unchecked", "unreadable"),
        (("stub", "stub:L2", LAG), "unchecked", "source"),
        (("nobody", "nobody:L2", LAG), "unchecked", "source"),
        (("far", "far:L2", LAG), "unchecked", "local"),
    ]
    cited.write(FINDING, finding(*(row for row, _, _ in rows)))
    assert statuses(cited, status=1) == [status for _, status, _ in rows]
    assert [code for code, _, _ in cited.problems("--only", "quote")] == [f"quote-{c}" for _, _, c in rows if c]
    assert "[-1.5-]{+15+}" in cited.litgit("verify", status=1).stdout


def test_named_files_and_nothing_to_check(cited, inbox):
    assert statuses(cited, inbox.write("mine.md", f"“{LAG}” (h98:L2)".encode("utf-16")), status=0) == ["verified"]
    assert "nothing to check" in cited.litgit("verify", inbox.write("empty.md", ""), status=1).stderr
    assert "no file" in cited.litgit("verify", "absent.md", status=2).stderr


def test_fix_changes_only_locations_and_commits_only_its_own_work(cited):
    wrong = finding(("holm", "`holm:L7–L9`", LAG)).replace("\n", "\r\n") + f'\r\n"{MUSSELS}" ([holm:L1](t.md#L1))'
    cited.write("findings/new.md", wrong)
    cited.write("sources/holm/card.md", f'1. (L1) "{LAG}" and "{MUSSELS}"\n')
    cited.git("add", "sources")
    cited.git("commit", "-m", "Card", "--no-verify")
    assert statuses(cited, "--fix", status=0) == ["verified"] * 5
    assert cited.read("findings/new.md") == wrong.replace("L7–L9", "L2").replace("L1", "L3")
    assert cited.read("sources/holm/card.md").startswith("1. (L2-L3) ")
    assert (cited.committed_paths(), cited.changes()) == (["sources/holm/card.md"], ["?? findings/new.md"])


def test_the_hook_judges_what_is_staged(cited):
    honest = cited.read(FINDING)
    cited.write(FINDING, honest.replace("not ", ""))
    cited.git("add", FINDING)
    cited.write(FINDING, honest)
    assert "quote-near" in cited.refused()


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda corpus: corpus.write("sources/holm/text.md", f"New.\n{TEXT}"), "quote-moved"),
        (lambda corpus: corpus.edit("holm", fulltext="rejected"), "quote-source"),
        (lambda corpus: corpus.edit("holm", bib_key="other"), "quote-source"),
        (lambda corpus: corpus.git("rm", "-r", "sources/holm"), "quote-source"),
    ],
    ids=["text", "rejected", "key", "deleted"],
)
def test_the_hook_follows_a_change_to_the_source(cited, change, code):
    change(cited)
    cited.git("add", "--all")
    assert f"{FINDING}:4: {code}" in cited.refused()


def test_a_corrected_record_reads_no_finding(cited):
    cited.edit("holm", title="Better")
    imports = cited.run("git", "commit", "-am", "Title", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert ("litgit.checks.writing.quotes" in imports, "litgit.claims.matching.quoted_text" in imports) == (True, False)


@pytest.fixture
def imported(corpus, inbox):
    source = corpus.add(inbox.write("tides.txt", TEXT))
    digest = hashlib.sha256(TEXT.encode()).hexdigest()
    corpus.write(FINDING, finding((source, f"{source}:L2", LAG)))
    corpus.write(f"sources/{source}/card.md", f'---\ntext_sha256: {digest}\n---\n1. (L3) "{MUSSELS}"\n')
    corpus.write(f"sources/{source}/notes.md", "See L3.\n")
    corpus.commit_all()
    return source


def test_convert_carries_locations_in_the_same_commit(corpus, inbox, imported):
    new = "Preface.\n" + TEXT.replace("small ", "small\n").replace("grams ", "grams\n")
    corpus.litgit("convert", imported, "--from", inbox.write("better.txt", new))
    assert f"{imported}:L3-L4" in corpus.read(FINDING)
    digest = hashlib.sha256(new.encode()).hexdigest()
    assert corpus.read(f"sources/{imported}/card.md") == f'---\ntext_sha256: {digest}\n---\n1. (L5) "{MUSSELS}"\n'
    assert corpus.read(f"sources/{imported}/notes.md") == "See L5-L6.\n"
    assert (len(corpus.committed_paths()), corpus.changes()) == (5, [])


def test_convert_names_the_quote_that_it_cannot_carry(corpus, inbox, imported):
    words = "convert", imported, "--from", inbox.write("better.txt", TEXT.replace("any", "every"))
    (item,) = corpus.ask(*words, status=1)["items"]
    assert (item["status"], item["broken_quotes"]) == ("kept", [f"{FINDING}:4"])
    assert "Nothing was committed" in corpus.litgit(*words, "--force", status=1).stderr
    corpus.write(FINDING, corpus.read(FINDING).replace("any", "every"))
    corpus.litgit("commit")
    assert corpus.changes() == []


def test_convert_leaves_uncommitted_writing_alone(corpus, inbox, imported):
    corpus.write(FINDING, corpus.read(FINDING) + "\nMine.\n")
    (item,) = corpus.ask("convert", imported, "--from", inbox.write("b.txt", f"New.\n{TEXT}"), status=1)["items"]
    assert (item["status"], FINDING in item["reason"]) == ("failed", True)


def test_import_refuses_only_the_file_whose_quotes_would_break(corpus, inbox, imported):
    answer = corpus.ask("import", inbox.write("tides.txt", TEXT.replace("\n", "\nMore.\n", 1)), inbox.paper(), status=1)
    items = {item["status"]: item for item in answer["items"]}
    assert (set(items), "litgit convert" in items["failed"]["reason"]) == ({"added", "failed"}, True)
    assert corpus.changes() == []


def test_a_quotation_without_a_location_is_an_error_only_beside_a_source(cited):
    cited.write(FINDING, f'# Lag\n\nSome say "{LAG}" (ratio:3)\n\nIn h98, page 2:\n\n> {LAG}\n\nSo "{LAG}" (h98, L2)\n')
    cited.write("sources/holm/card.md", f'"{LAG}" (above, L2)\n')
    assert statuses(cited, status=1) == ["unchecked", "unchecked", "verified", "verified"]
    assert sorted(code for code, _, _ in cited.problems("--only", "quote")) == ["quote-unlocated", "quote-unreadable"]


def test_fix_mends_a_location_that_runs_past_the_end(cited):
    cited.write(FINDING, finding(("h98", "holm:L1-L800", LAG)))
    assert statuses(cited, "--fix", status=0) == ["verified"]
    assert cited.read(FINDING) == finding(("h98", "holm:L2", LAG))
