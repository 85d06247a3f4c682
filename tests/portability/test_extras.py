"""The advice for a missing extra. `make installs` follows it for real, with pip, pipx and uv."""

import json
import sys

import pytest
from harness import Place

from litgit.extras import install_command, missing_extra

GIT = {"url": "https://example.org/litgit", "vcs_info": {"vcs": "git", "requested_revision": "v1", "commit_id": "a"}}
FOLDER = {"url": "file:///my%20code", "dir_info": {"editable": True}}


@pytest.mark.parametrize(
    ("receipt", "origin", "command"),
    [
        ("pipx_metadata.json", GIT, "pipx install --force 'litgit[mcp,semantic] @ git+https://example.org/litgit@v1'"),
        ("uv-receipt.toml", FOLDER, "uv tool install --editable '/my code[mcp,semantic]'"),
        ("uv-receipt.toml", {}, "uv tool install 'litgit[mcp,semantic] @ URL_OF_LITGIT'"),
    ],
)
def test_the_command_suits_the_installer_and_keeps_other_extras(tmp_path, monkeypatch, receipt, origin, command):
    environment = Place(tmp_path)
    environment.write(receipt, "")
    environment.write("litgit-1.dist-info/METADATA", "Name: litgit\nVersion: 1\n")
    environment.write("litgit-1.dist-info/direct_url.json", json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert install_command("semantic") == command
    assert missing_extra("semantic", "This") == f"This needs the extra `semantic`. Install it with: {command}"
    assert missing_extra("mcp", "That") is None
