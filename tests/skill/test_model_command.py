import os
import select

import pytest

from litgit.errors import LitgitError
from litgit.models.choosing import open_model
from litgit.models.model import ModelError


def said(command, prompt="Hello", **options):
    return open_model(command=command, **options).chat([{"role": "user", "content": prompt}], max_tokens=50).text


def test_the_prompt_is_standard_input_and_never_a_shell_s():
    assert said("cat", "$(echo) “ü” " * 9000) == ("$(echo) “ü” " * 9000).strip()
    assert said("echo '$HOME' *", "unread " * 15000) == "$HOME *"


def test_it_runs_in_an_empty_folder_and_still_finds_the_files_named(inbox, monkeypatch):
    inbox.write("my model.sh", '#!/bin/sh\nls; cat "$1"; echo $LITGIT_MAX_TOKENS', executable=True)
    inbox.write("words.txt", "<think>Hm</think>Hi ")
    monkeypatch.chdir(inbox)
    assert said("'./my model.sh' words.txt") == "Hi 50"


def test_its_name_and_settings_hold_no_argument_or_path():
    one, other = (open_model(command=f"/bin/echo --key {key}") for key in ("secret", "other"))
    assert (one.name[:-8], one.settings[:-8]) == ("echo-", "command echo ")
    assert one.settings != other.settings
    assert one.name != other.name  # or the one would be said to grade its own answers


@pytest.mark.parametrize(
    ("script", "cause", "words"),
    [
        ("echo part; echo no credit for $LITGIT_MODEL_API_KEY >&2; exit 3", "outage", r"3: no credit for \[key\]"),
        ("echo Prompt is too long; exit 1", "too-long", "--context-tokens"),
        ("true", "rubbish", "no reply"),
        ("head -c 9000000 /dev/zero", "rubbish", "more than 8 MB"),
    ],
)
def test_a_failure_says_why(script, cause, words, monkeypatch):
    monkeypatch.setenv("LITGIT_MODEL_API_KEY", "sk-1")
    with pytest.raises(ModelError, match=words) as caught:
        said(f"sh -c '{script}'")
    assert caught.value.cause == cause


def test_a_time_out_ends_its_children_too(tmp_path):
    os.mkfifo(tmp_path / "alive")
    with open(os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK), "rb") as alive:
        with pytest.raises(ModelError) as caught:
            said(f"sh -c 'sleep 100 >{tmp_path}/alive & wait'", timeout=0.5)
        assert caught.value.cause == "timeout"
        select.select([alive], [], [], 10)
        assert alive.read() == b""  # None while a writer lives


@pytest.mark.parametrize(
    ("command", "words"),
    [("", "empty"), ("cat 'a", "not closed"), ("cat | cat", "sh -c"), ("A=1 cat", "sh -c"), ("./none", "not found")],
)
def test_a_command_that_cannot_work_is_refused_at_once(command, words):
    with pytest.raises(LitgitError, match=words):
        open_model(command=command)
