"""Whether results still say what their sealed runs say.

This reads a few files of each run, so that a hook can afford it. `skill evaluate --verify` reads them all.
"""

from collections.abc import Callable, Mapping
from typing import Any

from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.libraries.manifest import content_hash_of
from litgit.libraries.results import RUNS

_Read = Callable[[str], bytes | None]
_ALTERED = "its sealed runs are missing or altered"


def unsealed(read: _Read, results: Mapping[str, Any]) -> str | None:
    """What is wrong, as a clause. Results that name no run have nothing to differ from."""
    named = results.get("sealed_runs")
    if not named:
        return None
    try:
        answering, grading = sorted(named, key=lambda run: not run.startswith("predict-"))
        config, rows = (
            _sealed(read, answering, named[answering], file) for file in ("config.json", "predictions.json")
        )
        grades = _sealed(read, grading, named[grading], "grades.json")
        graded = {one: [row | grades[f"{row['id']}/{one}"] for row in rows[one]] for one in rows}
        is_same = all(results.get(key) == config[key] for key in ("suite_hash", "content_hash", "model", "phase"))
    except (JsonError, AttributeError, KeyError, TypeError, ValueError):
        return _ALTERED
    return None if is_same and results["runs"] == graded else "it differs from its sealed runs"


def _sealed(read: _Read, run: str, seal: str, file: str) -> Any:
    manifest = _vouched(read(f"{RUNS}/{run}/manifest.json"), seal)
    return _vouched(read(f"{RUNS}/{run}/{file}"), manifest["files"][file])


def _vouched(content: bytes | None, recorded: str) -> Any:
    if content is None or content_hash_of(content) != recorded:
        raise ValueError(_ALTERED)
    return parse_json(content)
