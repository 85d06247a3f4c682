"""A sentence-embedding model, run by ONNX Runtime. It is loaded, or fetched, only when the user asks for one."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.environment import is_switched_on
from litgit.errors import LitgitError
from litgit.extras import missing_extra
from litgit.text.wording import encodable, shorten

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

# The quantised weights first: they are a quarter of the size, and more than twice as fast.
_WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_MOST_TOKENS = 256
_MOST_CHARACTERS = 20 * _MOST_TOKENS


def load_embedder(model: str | Path | None = None, *, offline: bool = False) -> "Embedder":
    """From a folder, or by its name on Hugging Face. A model that was fetched once needs no network again."""
    if reason := missing_extra("semantic", "searching by meaning"):
        raise LitgitError(reason)
    # The default is never looked for as a folder, which a cloned corpus could supply.
    if model is None or model in (DEFAULT_MODEL, DEFAULT_MODEL.partition("/")[2]):
        model = DEFAULT_MODEL
    elif (folder := Path(os.path.expanduser(model))).is_dir():
        return _from_folder(folder)
    if isinstance(model, Path) or not _NAME.fullmatch(model):
        raise LitgitError(f"{model} is neither a folder nor the name of a model, such as {DEFAULT_MODEL}")
    return _from_hub(model, offline or is_switched_on("LITGIT_OFFLINE"))


class Embedder:
    def __init__(self, name: str, weights: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.name = name
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # failures are raised, and need not be printed as well
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
            self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
            self.fingerprint = hashlib.sha256(weights.read_bytes() + tokenizer.read_bytes()).hexdigest()[:16]
        except Exception as error:  # neither library has a class of its own for its failures
            raise LitgitError(f"the model {name} cannot be loaded: {_gist(error)}") from None
        self.dimensions = len(self._embed("probe"))

    def embed(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """A row of unit length for each. They run one by one: in a batch, quantising would let each sway the others."""
        import numpy as np

        return np.array([self._embed(text) for text in texts], np.float32).reshape(len(texts), self.dimensions)

    def _embed(self, text: str) -> "NDArray[np.float32]":
        import numpy as np

        try:
            whole = encodable(text[:_MOST_CHARACTERS])
            ids = self._tokenizer.encode(whole, padding=None, truncation=None).ids or [0]
            # The last token closes the text, and stays.
            tokens = np.array([[*ids[:-1][: _MOST_TOKENS - 1], ids[-1]]], np.int64)
            given = {"input_ids": tokens, "attention_mask": tokens * 0 + 1, "token_type_ids": tokens * 0}
            output = self._session.run(None, {needed.name: given[needed.name] for needed in self._session.get_inputs()})
            vector: NDArray[np.float32] = np.atleast_2d(output[0][0]).mean(axis=0)
        except Exception as error:
            raise LitgitError(f"the model {self.name} does not embed text: {_gist(error)}") from None
        return np.nan_to_num(vector / (float(np.linalg.norm(vector)) or 1.0))


def _from_folder(folder: Path) -> Embedder:
    weights = next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)
    if weights is None or not (folder / _TOKENIZER).is_file():
        raise LitgitError(f"{folder} holds no model: it needs {_TOKENIZER}, and model.onnx or onnx/model.onnx")
    return Embedder(str(folder), weights, folder / _TOKENIZER)


def _from_hub(name: str, offline: bool) -> Embedder:
    from huggingface_hub import try_to_load_from_cache

    def held(file: str) -> Path | None:
        path = try_to_load_from_cache(name, file)
        return Path(path) if isinstance(path, str) else None

    weights, tokenizer = next(filter(None, map(held, _WEIGHTS)), None), held(_TOKENIZER)
    if weights and tokenizer:
        return Embedder(name, weights, tokenizer)
    if offline:
        raise LitgitError(
            f"the model {name} is not on this machine, and litgit is offline. "
            "Search once with the network allowed, or name a folder with --model."
        )
    return Embedder(name, _fetched(name, _WEIGHTS), _fetched(name, [_TOKENIZER]))


def _fetched(name: str, files: Sequence[str]) -> Path:
    """The first of the files that the model has."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    for file in files:
        try:
            return Path(hf_hub_download(name, file))
        except RemoteEntryNotFoundError:
            continue
        except Exception as error:  # those of its HTTP library come through as well
            raise LitgitError(
                f"the model {name} cannot be fetched: {_gist(error)}\nTry again, or name a folder with --model."
            ) from None
    raise LitgitError(f"the model {name} has no {files[-1]}. Choose one in ONNX form, such as {DEFAULT_MODEL}.")


def _gist(error: Exception) -> str:
    return shorten(" ".join(str(error).split()) or type(error).__name__, 200)
