"""Finds a sentence model, on the Hugging Face hub or in a folder, and runs it with ONNX Runtime."""

import hashlib
import json
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from glofin_graph.arrays import Floats
from glofin_graph.errors import GlofinError

MAX_TOKENS = 128
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")  # best first
_TOKENIZER = "tokenizer.json"
_POOLING = "1_Pooling/config.json"


class SentenceModel:
    """A network and its tokenizer, in the layout of Xenova's or sentence-transformers' models."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        network = _network_in(folder)
        if network is None:
            raise FileNotFoundError(f"there is no such folder with {_TOKENIZER} and one of {', '.join(_NETWORKS)}")
        self._files = [file for file in (network, folder / _TOKENIZER, folder / _POOLING) if file.is_file()]
        self._tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER)).compile()
        self._truncation = Truncation(MAX_TOKENS)
        pooling = json.loads((folder / _POOLING).read_bytes()) if folder / _POOLING in self._files else {}
        self._pooled = slice(1 if pooling.get("pooling_mode_cls_token") else None)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the cores are filled with blocks of texts instead
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._output = self._session.get_outputs()[0].name
        self.dimensions = len(self.vector(""))

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two models exactly when they give the same vectors."""
        digest = hashlib.sha256(str(MAX_TOKENS).encode())
        for path in self._files:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:24]

    def vector(self, text: str) -> Floats:
        """One text at a time: a quantised network scales by the whole batch, so its neighbours would change it."""
        ids = np.array([self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run([self._output], {name: feed[name] for name in self._inputs})[0]
        mean: Floats = np.atleast_2d(states[0])[self._pooled].mean(axis=0)
        return mean / max(float(np.linalg.norm(mean)), 1e-12)


@cache
def load_model(name: str) -> SentenceModel:
    """Load a model once in each process."""
    try:
        folder = Path(name).expanduser()
        is_path = folder.is_dir() or folder.is_absolute() or name.startswith(".")
        return SentenceModel(folder if is_path else _fetch(name))
    except Exception as error:  # the hub, the tokenizer and ONNX Runtime share no narrower class
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise GlofinError(
            f"The sentence model '{name}' cannot be had: {cause}.\n"
            f"Connect to the Hugging Face hub once, or set GLOFIN_ENCODER to a folder with {_TOKENIZER} and"
            " onnx/model.onnx. These methods need no download: nb, kmeans, vmf, svm, mad"
            " (choose one with --method); for link, --method paper."
        ) from error


def _network_in(folder: Path) -> Path | None:
    networks = (folder / name for name in _NETWORKS if (folder / name).is_file())
    return next(networks, None) if (folder / _TOKENIZER).is_file() else None


def _fetch(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    held = try_to_load_from_cache(name, _TOKENIZER)
    if isinstance(held, str) and _network_in(Path(held).parent):
        return Path(held).parent

    def download(file: str) -> bool:
        try:
            return bool(hf_hub_download(name, file))
        except EntryNotFoundError:
            return False

    folder = Path(hf_hub_download(name, _TOKENIZER)).parent
    # Only sentence-transformers' layout has a pooling file. The network comes last, so that it marks a whole download.
    download(_POOLING)
    any(map(download, _NETWORKS))
    return folder
