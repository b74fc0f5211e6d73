"""Finds a sentence model's files, in a folder or on the Hugging Face hub."""

import hashlib
import json
import mmap
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glofin_graph.files import cache_folder, replacing, sha256_of, user_path
from glofin_graph.text.model_recipe import (
    MAX_TOKENS,
    POOLING,
    RECIPE_FILES,
    Recipe,
    converted_from,
    has_recipe,
    read_recipe,
)

if TYPE_CHECKING:
    from huggingface_hub import HfApi

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DEFAULT_FINGERPRINT = "2767e665aa5cf96efd23e343"
_DEFAULT_NETWORKS = (  # quantised and not; wherever they are kept, they need no recipe
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
)
NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")  # best first
TOKENIZER = "tokenizer.json"
# In ONNX's protobuf, a tensor that is kept in another file has the key "location", then a length and the file's name.
_LOCATION = re.compile(rb"\n\x08location\x12([\x01-\x7f])")


@dataclass(frozen=True)
class ModelFiles:
    network: Path
    tokenizer: Path
    recipe: Recipe
    fingerprint: str
    """Differs for any two models that give different vectors."""


def find_files(name: str) -> ModelFiles:
    folder = user_path(name)
    if folder.is_dir() or folder.is_absolute() or name.startswith("."):
        return _files_in(folder, folder)
    if name != DEFAULT_MODEL:
        return _files_in(*_fetch(name))
    folder = _fetch_default()
    files = _files_in(folder, folder)
    if files.fingerprint != DEFAULT_FINGERPRINT:
        raise ValueError(f"its files are not those that its makers published. Delete {folder.parents[1]}")
    return files


def _files_in(folder: Path, recipe_folder: Path) -> ModelFiles:
    network = next((folder / name for name in NETWORKS if (folder / name).is_file()), None)
    if network is None or not (folder / TOKENIZER).is_file():
        raise FileNotFoundError(f"there is no such folder with {TOKENIZER} and one of {', '.join(NETWORKS)}")
    files = [network, folder / TOKENIZER, *([folder / POOLING] if has_recipe(folder) else [])]
    sums = [sha256_of(file) for file in [*files, *(network.parent / name for name in _weight_files(network))]]
    is_default = sums[0].hex() in _DEFAULT_NETWORKS and not has_recipe(recipe_folder)
    recipe = Recipe() if is_default else read_recipe(recipe_folder)
    # Format 1's saved models name their encoder by its files alone, and knew two recipes.
    first_token = has_recipe(folder) and json.loads((folder / POOLING).read_bytes()).get("pooling_mode_cls_token")
    steps = "" if recipe == Recipe(("cls",) if first_token else ("mean",)) else repr(recipe)
    fingerprint = hashlib.sha256(b"".join([str(MAX_TOKENS).encode(), *sums, steps.encode()])).hexdigest()[:24]
    return ModelFiles(network, folder / TOKENIZER, recipe, fingerprint)


def _weight_files(network: Path) -> list[str]:
    with network.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        places = [(found.end(), ord(found[1])) for found in _LOCATION.finditer(content)]
        return sorted({content[start : start + length].decode() for start, length in places})


def _fetch_default() -> Path:
    from huggingface_hub import try_to_load_from_cache

    def fetch(file: str) -> Path:
        held = try_to_load_from_cache(DEFAULT_MODEL, file, revision=DEFAULT_REVISION)
        if isinstance(held, str):
            return Path(held)
        return Path(_hub().hf_hub_download(DEFAULT_MODEL, file, revision=DEFAULT_REVISION, token=False))

    fetch(NETWORKS[0])
    return fetch(TOKENIZER).parent


def _fetch(name: str) -> tuple[Path, Path]:
    """The folders of the network and of its recipe. A note, written last, says that the download was whole."""
    note = cache_folder() / "models" / f"{name.replace('/', '--')}.json"
    with suppress(FileNotFoundError):
        held: dict[str, Any] = json.loads(note.read_bytes())
        if all(Path(file).is_file() for file in held["files"]):
            return Path(held["folder"]), Path(held["recipe"])
    model = recipe = _Snapshot(name)
    network = next((file for file in NETWORKS if file in model.listed), None)
    if network is None or TOKENIZER not in model.listed:
        raise FileNotFoundError(f"it has no {TOKENIZER if network else NETWORKS[1]}")
    model.fetch(*RECIPE_FILES, TOKENIZER, network)
    model.fetch(*(Path(network).with_name(file).as_posix() for file in _weight_files(model.folder / network)))
    if not has_recipe(model.folder) and (original := converted_from(model.folder)):
        recipe = _Snapshot(original)
        recipe.fetch(*RECIPE_FILES)
    held = {"folder": str(model.folder), "recipe": str(recipe.folder), "files": model.files + recipe.files}
    with suppress(OSError), replacing(note) as draft:  # a cache that is read-only costs a request each time
        draft.write_text(json.dumps(held))
    return model.folder, recipe.folder


class _Snapshot:
    """One revision of a model on the hub. Only its listing says that a file is absent: a failed request never does."""

    def __init__(self, name: str) -> None:
        found = _hub().model_info(name)
        self._name, self._revision = name, found.sha
        self.listed = {file.rfilename for file in found.siblings or ()}
        self.files: list[str] = []
        self.folder = Path()

    def fetch(self, *wanted: str) -> None:
        for file in filter(self.listed.__contains__, wanted):
            self.files.append(_hub().hf_hub_download(self._name, file, revision=self._revision))
            self.folder = Path(self.files[-1]).parents[file.count("/")]


def _hub() -> HfApi:
    from huggingface_hub import HfApi, constants

    # Otherwise the hub's client reports on its transfers and on the programs that run it. It reads its variable
    # only on import, which a user's program may have done already.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    return HfApi()
