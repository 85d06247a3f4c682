"""With a model of a few words, built here: in it, `ocean` means `sea`."""

import json
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from harness import Place, with_startup_code

from litgit.corpus.corpus import open_corpus
from litgit.errors import LitgitError
from litgit.search.ranked.embedding import DEFAULT_MODEL, load_embedder
from litgit.search.ranked.ranker import Ranker

np, onnx = pytest.importorskip("numpy"), pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")

MEANINGS = {"[UNK]": (0, 0), "sea": (1, 0), "ocean": (1, 0), "hill": (0, 1)}


@pytest.fixture
def model(tmp_path):
    make, folder = onnx.helper, Place(tmp_path / "model")
    graph = make.make_graph(
        [make.make_node("Gather", ["table", "input_ids"], ["states"])],
        "tiny",
        [make.make_tensor_value_info("input_ids", onnx.TensorProto.INT64, [1, None])],
        [make.make_tensor_value_info("states", onnx.TensorProto.FLOAT, [1, None, 2])],
        [onnx.numpy_helper.from_array(np.array(list(MEANINGS.values()), np.float32), "table")],
    )
    built = make.make_model(graph, ir_version=8, opset_imports=[make.make_opsetid("", 13)])
    folder.write("onnx/model.onnx", built.SerializeToString())
    words = {"type": "WordLevel", "vocab": {word: at for at, word in enumerate(MEANINGS)}, "unk_token": "[UNK]"}
    steps = {"normalizer": {"type": "Lowercase"}, "pre_tokenizer": {"type": "Whitespace"}}
    folder.write("tokenizer.json", json.dumps({"version": "1.0", "added_tokens": [], "model": words, **steps}))
    return folder


@pytest.fixture
def places(corpus):
    corpus.source("coast", "The sea is cold.\n")
    corpus.source("alps", "The hill is cold.\n")
    return corpus


@pytest.fixture
def hub(model, tmp_path):
    """Serves the model under any name. Yields an environment that points at it, and the paths that were asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            file = model / self.path.partition("/resolve/")[2].partition("/")[2]
            content = file.read_bytes() if file.is_file() else b""
            self.send_response(200 if content else 404)
            facts = {"ETag": f'"{zlib.crc32(content)}"'} if content else {"X-Error-Code": "EntryNotFound"}
            for name, value in {"X-Repo-Commit": "a" * 40, "Content-Length": len(content), **facts}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content if self.command == "GET" else b"")

        do_HEAD = do_GET  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        address, cache = f"http://127.0.0.1:{server.server_port}", str(tmp_path / "hub")
        settings = {"HF_HOME": cache, "HF_HUB_CACHE": cache, "HF_HUB_OFFLINE": "0", "no_proxy": "127.0.0.1"}
        yield {"HF_ENDPOINT": address, "LITGIT_OFFLINE": "0", **settings}, asked
        server.shutdown()


def found(corpus, embedder, words, **options):
    time.sleep(0.025)  # a file any younger than this has no lasting stamp
    ranker = Ranker(open_corpus(str(corpus.path)), semantic=embedder, **options)
    return [hit.id for hit in ranker.search(words).hits]


def test_meaning_finds_what_words_miss_and_orders_what_they_find(places, model):
    embedder = load_embedder(model.path)
    assert (found(places, None, "ocean"), found(places, embedder, "ocean")) == ([], ["coast"])
    assert found(places, None, "cold ocean") == ["alps", "coast"]
    assert found(places, embedder, "cold ocean") == ["coast", "alps"]
    assert found(places, embedder, "quasar") == []


def test_vectors_are_resumed_renewed_and_mended(places, model):
    def interrupt(done, total):
        raise KeyboardInterrupt

    def embedded():
        calls = []
        return found(places, embedder, "ocean", embedding=lambda *call: calls.append(call)), len(calls)

    embedder = load_embedder(model.path)
    with pytest.raises(KeyboardInterrupt):
        found(places, embedder, "ocean", embedding=interrupt)
    assert len(list(places.path.glob(".litgit/vectors/*/*.json"))) == 1
    assert embedded()[0] == ["coast"]
    next(places.path.glob(".litgit/vectors/*/coast.json")).write_text("damaged")
    assert embedded() == (["coast"], 1)
    places.write("sources/alps/text.md", "The sea rose.\n")
    assert embedded() == (["alps", "coast"], 1)


def test_a_model_is_fetched_once_and_only_when_asked_for(places, model, hub):
    env, asked = hub
    assert places.ask("search", "ocean", status=1, env={**env, "LITGIT_EMBEDDING_MODEL": "some/model"})["model"] is None
    places.litgit("search", "ocean", "--no-semantic", status=1, env={**env, "LITGIT_SEMANTIC": "1"})
    for flags, offline in ((["--offline"], "0"), ([], "1")):
        refused = places.litgit("search", "sea", "--semantic", *flags, status=2, env={**env, "LITGIT_OFFLINE": offline})
        assert "litgit is offline" in refused.stderr
    assert asked == []
    answer = places.ask("search", "ocean", "--semantic", env=env)
    assert (answer["model"], answer["hits"][0]["id"], bool(asked)) == (DEFAULT_MODEL, "coast", True)
    asked.clear()
    assert (places.ask("search", "ocean", env={**env, "LITGIT_SEMANTIC": "1"}), asked) == (answer, [])
    (model / "onnx/model.onnx").unlink()
    assert "has no model.onnx" in places.litgit("search", "sea", "--model", "other/one", status=2, env=env).stderr


def test_what_is_wrong_with_a_model_is_named(model, tmp_path):
    model.write("onnx/model.onnx", "not a model")
    for place, message in ((model.path, "cannot be loaded"), (tmp_path, "holds no model"), (model / "x", "neither")):
        with pytest.raises(LitgitError, match=message):
            load_embedder(place)


def test_without_the_extra_words_still_work(places, tmp_path):
    env = with_startup_code(tmp_path, "import sys; sys.modules.update(onnxruntime=None, numpy=None, tokenizers=None)")
    places.litgit("search", "sea", env=env)
    assert "the extra `semantic`" in places.litgit("search", "sea", "--semantic", status=2, env=env).stderr
