import json

import pytest
from harness import Place
from loopback.running import run_here
from sound_library import SoundLibrary

from litgit import __version__
from litgit.agent.installing import install_skills, installed_skills, skill_text, uninstall_skills
from litgit.agent.stamping import stamped
from litgit.errors import LitgitError
from litgit.libraries.layout import OWN_SKILLS

NAME = "litgit-corpus"
FILE = f".agents/skills/{NAME}/SKILL.md"
CURRENT = stamped(skill_text(NAME), __version__)
OTHER = skill_text(NAME) + "\nA sentence of another version.\n"


def ask(place, *words, status=0):
    return json.loads(run_here(place, ["--json", "agents", *words], status).stdout)


def install(place, **options):
    return install_skills([NAME], around=place.path, **options).skills[0]


def test_from_anywhere_in_a_repository_without_a_corpus(project):
    below = Place(project / "src/deep")
    assert "agents install" in run_here(below, ["agents"], 1).stdout
    assert {skill["action"] for skill in ask(below, "install", "--dry-run")["skills"]} == {"installed"}
    assert not (project / ".agents").exists()
    run_here(below, ["agents", "install"], 0)
    assert sorted(project.changes()) == sorted(f"?? .agents/skills/{name}/SKILL.md" for name in OWN_SKILLS)
    assert {skill["action"] for skill in ask(below, "install")["skills"]} == {"unchanged"}
    ask(project, "install", "expand", "--dir", ".claude/skills")
    usual, other = ask(below)["folders"]
    assert {skill["state"] for skill in usual["skills"]} == {"current"}
    assert [skill["name"] for skill in other["skills"] if skill["state"] == "current"] == ["litgit-expand"]
    ask(below, "uninstall")
    assert project.changes() == ["?? .claude/skills/litgit-expand/SKILL.md"]


def test_a_named_corpus_gets_them(corpus, inbox):
    ask(inbox, "install", "--corpus", corpus)
    assert corpus.read(FILE) == CURRENT


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n"])
def test_what_an_older_litgit_wrote_is_updated(inbox, line_end):
    inbox.write(FILE, stamped(OTHER, "0.0.1").replace("\n", line_end))
    assert ask(inbox, status=1)["folders"][0]["skills"][0]["state"] == "outdated"
    assert (install(inbox).action, inbox.read(FILE)) == ("updated", CURRENT)


@pytest.mark.parametrize(
    ("state", "content"),
    [
        ("edited", CURRENT.encode() + b"Our own rule.\n"),
        ("edited", CURRENT.replace("metadata:\n", "metadata:\n  team: ours\n").encode()),
        ("foreign", b"---\nname: litgit-corpus\ndescription: Mine.\n---\n\xff"),
        ("newer", stamped(OTHER, "999.0").encode()),
    ],
    ids=["body", "metadata", "foreign", "newer"],
)
def test_only_force_replaces_and_it_keeps_every_copy(inbox, state, content):
    file = inbox.write(FILE, content)
    earlier = inbox.write(f"{FILE}.old-1", "An earlier copy.")
    (kept,) = ask(inbox, "install", NAME, status=1)["skills"]
    assert (kept["state"], kept["action"]) == (state, "kept")
    assert not install(inbox, force=True, dry_run=True).copy.exists()
    assert file.read_bytes() == content
    assert install(inbox, force=True).copy.read_bytes() == content
    assert (inbox.read(FILE), earlier.read_text()) == (CURRENT, "An earlier copy.")


def test_uninstalling_takes_only_what_litgit_wrote(inbox):
    install_skills(around=inbox.path)
    inbox.write(FILE, CURRENT + "Our own rule.\n")
    inbox.write(".agents/skills/litgit-expand/notes.md", "Mine.")
    inbox.write(".agents/skills/litgit-distil/SKILL.md", "A stranger's.")
    inbox.write(".agents/skills/litgit-my-copy/SKILL.md", CURRENT)
    inbox.write(".agents/skills/litgit-old/SKILL.md", stamped(OTHER.replace(NAME, "litgit-old"), "0.0.1"))
    assert installed_skills(around=inbox.path)[0].skills[-1].state == "retired"
    assert not uninstall_skills(around=inbox.path).is_done
    assert (inbox / FILE).exists()
    assert uninstall_skills(around=inbox.path, force=True).is_done
    left = {"/".join(path.parts[-2:]) for path in inbox.path.rglob("*") if path.is_file()}
    assert left == {
        f"{NAME}/SKILL.md.old-1",
        "litgit-expand/notes.md",
        "litgit-distil/SKILL.md",
        "litgit-my-copy/SKILL.md",
    }


@pytest.mark.parametrize("link", [".agents", ".agents/skills", f".agents/skills/{NAME}", FILE])
def test_no_write_goes_through_a_link_that_leads_out(project, inbox, link):
    old = stamped(OTHER, "0.0.1")
    target = inbox.write(FILE, old)
    (project / link).parent.mkdir(parents=True, exist_ok=True)
    (project / link).symlink_to(inbox / link)
    for action in ("install", "uninstall"):
        done = run_here(project, ["agents", action, NAME, "--force"], 1 if NAME in link else 2)
        assert "link" in done.stdout + done.stderr
    assert [path for path in inbox.path.rglob("*") if path.is_file()] == [target]
    assert inbox.read(FILE) == old


def test_hosts_may_share_a_folder_in_the_repository_but_not_gits(project):
    Place(project / ".claude/skills")
    (project / ".agents").symlink_to(".git")
    with pytest.raises(LitgitError, match="link"):
        install(project)
    (project / ".agents").unlink()
    (project / ".agents").symlink_to(".claude")
    install(project)
    assert project.read(f".claude/skills/{NAME}/SKILL.md") == CURRENT


def test_bad_input_is_explained(inbox):
    assert NAME in ask(inbox, "install", "expand", "../nonsense", status=2)["error"]
    assert not list(inbox.path.iterdir())
    assert "not a folder" in ask(inbox, "install", "--dir", inbox.write("file", "") / "below", status=2)["error"]
    inbox.write(f".agents/skills/{NAME}", "A file.")
    actions = [skill["action"] for skill in ask(inbox, "install", "--force", status=1)["skills"]]
    assert actions == ["failed", "installed", "installed", "installed"]


def test_they_do_not_pass_for_a_library(corpus):
    library = SoundLibrary(corpus / "libraries/tide-expert")
    before = run_here(corpus, ["skill", "check"], 0).stdout
    for change in (install_skills, uninstall_skills):
        change(around=corpus.path)
        assert run_here(corpus, ["skill", "check"], 0).stdout == before
        assert "no skill library" in run_here(corpus, ["skill", "ledger"], 2).stderr
    Place(library / "fidelity-ledger")
    with pytest.raises(LitgitError, match="is a skill library"):
        install_skills(folder=library / ".agents/skills")
