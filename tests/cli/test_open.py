"""`open`, with viewers that only note how they were called."""

import time

import pytest
from harness import Place

from litgit.corpus.corpus import open_corpus
from litgit.errors import LitgitError, NotFoundError
from litgit.viewing import locate_original, open_original

TEXT = "<!-- page 1 -->\nOne.\n<!-- page 2 label=346 -->\nTwo.\n"


@pytest.fixture
def library(corpus, tmp_path):
    """In a folder whose name would do harm in a shell."""
    place = Place(corpus.path.rename(tmp_path / "a $(touch ran) {page}"))
    place.source("holm", TEXT, original={"name": "tides.pdf", "pages": 2})
    place.write("pdfs/holm.pdf", "%PDF-")
    return place


@pytest.fixture
def tools(tmp_path, monkeypatch):
    place = Place(tmp_path / "tools")
    monkeypatch.setenv("PATH", str(place.path))
    return place


def install(tools, *names):
    for name in names:
        script = f'#!/bin/sh\nprintf "%s\\n" "${{0##*/}}" "$@" . > "{tools / "called"}"\n'
        tools.write(name, script, executable=True)


def call(tools):
    for _ in range(600):
        if (tools / "called").exists() and tools.read("called").endswith("\n.\n"):
            break
        time.sleep(0.05)
    words = tools.read("called").split("\n")[:-2]
    (tools / "called").unlink()
    return words


def test_the_systems_opener_and_a_page_that_it_cannot_take(library, tools):
    install(tools, "xdg-open", "open")
    done = library.litgit("open", "holm", "--page", "2")
    assert call(tools)[1:] == [str(library / "pdfs/holm.pdf")]
    assert "go to page 2 yourself" in done.stderr
    assert not (library / "ran").exists()


def test_a_location_opens_the_desktops_viewer_at_its_page(library, tools):
    install(tools, "xdg-open", "okular", "evince")
    tools.write("xdg-mime", "#!/bin/sh\necho org.gnome.Evince.desktop\n", executable=True)
    done = library.litgit("open", "holm:L4")
    assert call(tools) == ["evince", "--page-index=2", str(library / "pdfs/holm.pdf")]
    assert (done.stdout, done.stderr) == ("Opened pdfs/holm.pdf at page 2\n", "")


@pytest.mark.parametrize(
    ("viewer", "expected", "at_page"),
    [
        ("'my viewer' -p {page} {file} --new", ["my viewer", "-p", "2", "FILE", "--new"], True),
        ("my viewer", ["my viewer", "FILE"], False),
        ("zathura --fork", ["zathura", "--fork", "--page=2", "FILE"], True),
    ],
)
def test_the_users_own_viewer(library, tools, monkeypatch, viewer, expected, at_page):
    install(tools, "my viewer", "zathura", "okular")
    monkeypatch.setenv("LITGIT_VIEWER", viewer)
    place = locate_original(open_corpus(library), "holm", 2)
    assert open_original(place).at_page == at_page
    assert call(tools) == [str(place.path) if word == "FILE" else word for word in expected]


@pytest.mark.parametrize(
    ("viewer", "cause"), [("", "no program to open"), ("absent", "no such program"), ("'a", "closing quotation")]
)
def test_a_viewer_that_is_not_there(library, tools, monkeypatch, viewer, cause):
    monkeypatch.setenv("LITGIT_VIEWER", viewer)
    with pytest.raises(LitgitError, match=cause):
        open_original(locate_original(open_corpus(library), "holm"))


def test_print_opens_nothing(library, tools):
    assert library.litgit("open", "holm", "--print").stdout == f"{library / 'pdfs/holm.pdf'}\n"
    answer = library.ask("open", "holm:L2-L4", "--print")
    assert (answer["page"], answer["command"]) == (1, None)


def test_without_an_original_it_says_why(library):
    library.source("stub", doi="10.5555/a<b>")
    library.source("cloned", TEXT, original={"name": "waves.pdf"})
    library.source("typed", TEXT)
    (library / "pdfs/cloned.pdf").symlink_to("moved.pdf")
    reasons = {
        ("stub", None): "https://doi.org/10.5555/a%3Cb%3E$",
        ("cloned", None): "waves.pdf, is not on this machine. `litgit relink",
        ("typed", None): "only its text",
        ("holm", 346): "has 2 pages",
        ("holm:L9", None): "has 4 lines",
    }
    for (name, page), reason in reasons.items():
        with pytest.raises(NotFoundError, match=reason):
            locate_original(open_corpus(library), name, page)
