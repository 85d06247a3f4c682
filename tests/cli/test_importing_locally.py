"""`import --local`, in a corpus that shares its other texts."""

from harness import draw_pdf

SECRET = "The lag of the tide grows with the depth of every basin."


def is_in_git(place):
    return "lag of the tide" in place.git("cat-file", "--batch-all-objects", "--batch")


def test_documents_and_attachments_stay_local_and_their_options_are_recorded(corpus, inbox):
    draw_pdf(inbox / "a.pdf", [SECRET])
    bibliography = inbox.write("refs.bib", "@article{ek, title={Basins}, author={Ek, Per}, file={a.pdf}}")
    items = corpus.ask("import", "--local", "--ocr", "never", bibliography, inbox.paper(body=SECRET))["items"]
    assert [(item["has_text"], corpus.record(item["id"])["fulltext"]) for item in items] == [(True, "local")] * 2
    assert corpus.record(items[0]["id"])["conversion"]["options"] == {"ocr": "never"}
    assert (is_in_git(corpus), corpus.changes()) == (False, [])


def test_a_scan_that_gave_no_text_remembers_to_stay_local(corpus, inbox):
    source = corpus.add(draw_pdf(inbox / "scan.pdf", [None]), "--local", "--ocr", "never")
    corpus.litgit("convert", source, "--from", inbox.write("read.md", SECRET))
    assert (corpus.record(source)["fulltext"], is_in_git(corpus)) == ("local", False)


def test_a_removed_source_comes_back_local_where_its_text_never_was(corpus, inbox):
    source = corpus.add(inbox.paper(body=SECRET), "--local")
    corpus.litgit("remove", source)
    (corpus / f"local/{source}.md").unlink()
    corpus.add(inbox / "tides.md", "--restore")
    assert (corpus.record(source)["fulltext"], is_in_git(corpus)) == ("local", False)
