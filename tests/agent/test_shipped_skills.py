"""The skills that ship, followed from top to bottom as an agent would."""

import json
import re
import shlex
import shutil

import pytest
from harness import PROJECT, SAMPLES, Place
from loopback import Paper, pdf_of
from skills_ref import validate

from litgit.agent.installing import install_skills, skill_text
from litgit.libraries.layout import OWN_SKILLS
from litgit.text.tokens import estimate_tokens

BLOCK = re.compile(r"(?:(Write|Add to)\s`([^`]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
EXAMPLE = PROJECT / "examples" / "library"
FAILING = {"litgit skill evaluate tide-surveyor --no-model"}  # the suite is unrun, as the skill says


def follow(name, corpus, server, meanwhile):
    """Runs each command and writes each file that it shows. `meanwhile` has what others do before a command."""
    said = {}
    for verb, path, language, body in BLOCK.findall(skill_text(name)):
        if language != "sh":
            assert path, f"{name} shows a block that is neither commands nor a named file"
            _write(corpus, verb, path, body)
            continue
        for line in body.splitlines():
            meanwhile.pop(line, lambda: None)()
            program, *words = shlex.split(line)
            assert program in ("litgit", "git")
            if program == "git":
                corpus.git(*words)
            else:
                said[line] = server.litgit(corpus, *words, status=int(line in FAILING)).stdout
    assert not meanwhile
    return said


def _write(corpus, verb, path, body):
    if verb == "Add to" and path.endswith(".json"):
        body = json.dumps(json.loads(corpus.read(path)) | json.loads(body), indent=2) + "\n"
    elif verb == "Add to":
        body = f"{corpus.read(path)}\n{body}"
    corpus.write(path, body)


def publish_the_samples(server):
    """They all cite one work that is open, and one that is not."""
    free = Paper("Sills choke the estuarine exchange", ["Dahl, Per"], 1971, "10.5555/sills", copies=["pdf"])
    closed = Paper("Bottom friction in narrow sounds", ["Aas, Ola"], 1965, "10.5555/sounds", copies=["blocked"])
    for title, author, year, doi in (
        ("Tidal lag and stratification in three sill fjords", "Sæterbø, Ingrid", 2019, "jio.2019.0341"),
        ("Slack water in shallow estuaries: a survey of forty gauges", "Okonkwo-Hale, A.", 2016, "fel.2016.0015"),
    ):
        server.add(Paper(title, [author], year, f"10.5555/{doi}", references=[free, closed]))
    return closed


def test_every_command_that_they_show_runs(corpus, loopback, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "papers")
    shutil.copytree(PROJECT / "examples" / "books", tmp_path / "books")
    closed = publish_the_samples(loopback)
    install_skills(around=corpus.path)
    corpus.commit_all("Install the skills")  # through the hook

    follow("litgit-corpus", corpus, loopback, {})
    assert corpus.record("nidhalaigh_2022_mussels_606a")["tradition"] == "farming"
    assert not corpus.changes()

    said = follow("litgit-claim-search", corpus, loopback, {})
    assert "2 verified" in said["litgit verify"]
    assert "| weaker |" in corpus.read("findings/the-tidal-lag-persists-in-winter.md")
    assert not corpus.changes()

    def the_person_marks():
        corpus.write("index/CANDIDATES.md", corpus.read("index/CANDIDATES.md").replace("| `[ ]` |", "| `[x]` |"))

    def the_person_downloads():
        Place(tmp_path / "downloads").write("download.pdf", pdf_of(closed))

    people = {
        "litgit expand ingest --dry-run": the_person_marks,
        "litgit wanted --promote-dir ../downloads": the_person_downloads,
    }
    said = follow("litgit-expand", corpus, loopback, people)
    assert closed.title in said["litgit wanted"]
    assert "dahl_1971" in said["litgit claim list"]
    assert "aas_1965" in said["litgit claim list"]

    def the_readers_write():
        """What the example library has of the first book."""
        root, library = ".agents/skills/tide-surveyor", Place(corpus / "tide-surveyor")
        for path in (f"{root}/references/reference-eldevane-patient-gauge.md", "fidelity-ledger/coverage-audit.md"):
            library.write(path, (EXAMPLE / path).read_text("utf-8").partition("## Twenty Cheap Sticks")[0])
        master = (EXAMPLE / root / "SKILL.md").read_text("utf-8").partition("### Topic index")[0]
        library.write(f"{root}/SKILL.md", re.sub(r".*reference-quillbrook.*\n", "", master).replace("**: 2", "**: 1"))

    said = follow("litgit-distil", corpus, loopback, {"litgit skill check tide-surveyor": the_readers_write})
    assert "Unrun" in said[next(iter(FAILING))]
    assert (corpus / "tide-surveyor/.agents/skills/tide-surveyor/references").is_dir()
    assert not loopback.ask(corpus, "check", "--only", "injection", "--strict", ".agents")["problems"]


def test_the_folder_holds_just_what_is_installed():
    files = [path for path in (PROJECT / "skills").rglob("*") if path.is_file()]
    assert sorted(files) == sorted(PROJECT / "skills" / name / "SKILL.md" for name in OWN_SKILLS)


@pytest.mark.parametrize("name", OWN_SKILLS)
def test_each_is_valid_and_short(name, tmp_path):
    (installed,) = install_skills([name], tmp_path).skills
    assert validate(installed.path.parent) == validate(PROJECT / "skills" / name) == []
    text = skill_text(name)
    assert estimate_tokens(text) < 2000
    assert re.search(r"^description: .*\. Use when ", text, re.MULTILINE)
    # A command in the prose would escape the test above.
    assert "`litgit " not in BLOCK.sub("", text)


def test_none_shows_a_decision_that_is_the_persons():
    commands = "".join(body for name in OWN_SKILLS for *_, body in BLOCK.findall(skill_text(name)))
    assert "litgit expand ingest" in commands
    assert not re.search(r"expand mark|litgit accept|--no-verify|grep", commands)
