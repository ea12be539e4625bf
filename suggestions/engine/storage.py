"""A model on disk: a folder of .npy arrays and a JSON manifest. Nothing is pickled."""

import json
import threading
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
import scipy.sparse as sp

FORMAT = 4
_MANIFEST = "manifest.json"
_CSR_PARTS = ("data", "indices", "indptr")
_Stored = TypeVar("_Stored")
# numpy parses each header with `ast`, which in Python 3.11 fails if two threads are in it at once.
_LOADING = threading.Lock()


class UnreadableModel(Exception):
    pass


def save(model: Any, folder: Path) -> None:
    """Write a dataclass of arrays, sparse matrices, JSON values and further such dataclasses."""
    folder.mkdir(parents=True, exist_ok=True)

    def write(value: Any, name: str) -> Any:
        if is_dataclass(value):
            return {
                f.name: write(getattr(value, f.name), f"{name}.{f.name}") for f in fields(value)
            }
        if sp.issparse(value):
            parts = [write(getattr(value, part), f"{name}.{part}") for part in _CSR_PARTS]
            return {"csr": parts, "shape": value.shape}
        if isinstance(value, np.ndarray):
            np.save(folder / f"{name}.npy", np.ascontiguousarray(value), allow_pickle=False)
            return {"array": f"{name}.npy"}
        return {"value": value}

    manifest = {"format": FORMAT, "model": write(model, "model")}
    (folder / _MANIFEST).write_text(json.dumps(manifest))


def load(kind: type[_Stored], folder: Path) -> _Stored:
    """Open what `save` wrote. Arrays are memory-mapped, so processes share them."""

    def read(entry: dict[str, Any], hint: Any = None) -> Any:
        if isinstance(hint, type) and is_dataclass(hint):
            hints = get_type_hints(hint)
            return hint(**{f.name: read(entry[f.name], hints[f.name]) for f in fields(hint)})
        if "csr" in entry:
            return sp.csr_array(tuple(map(read, entry["csr"])), shape=tuple(entry["shape"]))
        if "array" in entry:
            return np.asarray(np.load(folder / entry["array"], mmap_mode="r", allow_pickle=False))
        return entry["value"]

    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise ValueError(f"its format is {manifest['format']}, not {FORMAT}")
        with _LOADING:
            return read(manifest["model"], kind)
    except (OSError, ValueError, KeyError, TypeError, EOFError) as error:
        raise UnreadableModel(f"{folder.name}: {error}") from error
