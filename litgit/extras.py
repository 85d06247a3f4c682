"""The optional extras: whether one is installed, and the command that adds it to this installation."""

import os
import sys
from importlib.util import find_spec
from typing import Literal

Extra = Literal["mcp", "semantic"]

_MODULES: dict[Extra, tuple[str, ...]] = {
    "mcp": ("mcp", "pydantic"),
    "semantic": ("numpy", "onnxruntime", "tokenizers", "huggingface_hub"),
}


def missing_extra(extra: Extra, purpose: str) -> str | None:
    """What to tell someone who lacks the extra, or None if it is there."""
    return None if _has(extra) else f"{purpose} needs the extra `{extra}`. Install it with: {install_command(extra)}"


def install_command(extra: Extra) -> str:
    """It names where litgit came from, since on a package index the bare name could be a stranger's."""
    import shlex

    # pipx and uv make the environment anew, and would drop an extra that is not named.
    extras = ",".join(name for name in _MODULES if name == extra or _has(name))
    origin, is_editable = _origin()
    requirement = f"litgit[{extras}] @ {origin}"
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        installer = ["pipx", "install", "--force"]
    elif os.path.exists(os.path.join(sys.prefix, "uv-receipt.toml")):
        installer = ["uv", "tool", "install"]
    elif find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:
        installer = ["uv", "pip", "install", "--python", sys.executable]
    if is_editable:
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        return shlex.join([*installer, "--editable", f"{url2pathname(urlsplit(origin).path)}[{extras}]"])
    return shlex.join([*installer, requirement])


def _has(extra: Extra) -> bool:
    return all(map(find_spec, _MODULES[extra]))


def _origin() -> tuple[str, bool]:
    """The address that the installer recorded, and whether litgit runs from there."""
    import json
    from importlib import metadata

    try:
        origin = json.loads(metadata.distribution("litgit").read_text("direct_url.json") or "{}")
        address = origin["url"]
        if vcs := origin.get("vcs_info"):
            address = f"{vcs['vcs']}+{address}" + (f"@{name}" if (name := vcs.get("requested_revision")) else "")
        return address, bool(origin.get("dir_info", {}).get("editable"))
    except (metadata.PackageNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        return "URL_OF_LITGIT", False
