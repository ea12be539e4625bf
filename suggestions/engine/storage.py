"""A model on disk: a JSON manifest, and one .npy file with the bytes of all its arrays, since
each mapped file costs a descriptor. Nothing is pickled."""

import errno
import json
import math
import threading
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, get_type_hints

import numpy as np
import scipy.sparse as sp

from suggestions.engine.arrays import Array

FORMAT = 6
_MANIFEST, _ARRAYS = "manifest.json", "arrays.npy"
_ALIGNMENT = 64
_SHORTAGES = (errno.EMFILE, errno.ENFILE, errno.ENOMEM)  # No fault of the model's.
_CSR_PARTS = ("data", "indices", "indptr")
_Stored = TypeVar("_Stored")
# numpy parses each header with `ast`, which in Python 3.11 fails if two threads are in it at once.
_LOADING = threading.Lock()


class UnreadableModel(Exception):
    pass


def save(model: Any, folder: Path) -> None:
    """Write a dataclass of arrays, sparse matrices, JSON values and further such dataclasses."""
    folder.mkdir(parents=True, exist_ok=True)
    arrays, starts = list[Array](), [0]

    def describe(value: Any) -> Any:
        if is_dataclass(value):
            return {f.name: describe(getattr(value, f.name)) for f in fields(value)}
        if sp.issparse(value):
            parts = [describe(getattr(value, part)) for part in _CSR_PARTS]
            return {"csr": parts, "shape": value.shape}
        if isinstance(value, np.ndarray):
            arrays.append(value)
            starts.append(starts[-1] + (value.nbytes // _ALIGNMENT + 1) * _ALIGNMENT)
            return {"start": starts[-2], "type": value.dtype.str, "shape": value.shape}
        return {"value": value}

    manifest = {"format": FORMAT, "model": describe(model)}
    with (folder / _ARRAYS).open("wb") as file:
        header = {"descr": "|u1", "fortran_order": False, "shape": (starts[-1],)}
        np.lib.format.write_array_header_1_0(file, header)
        for array, room in zip(arrays, np.diff(starts), strict=True):
            _write_padded(file, array, int(room))
    (folder / _MANIFEST).write_text(json.dumps(manifest))


def _write_padded(file: BinaryIO, array: Array, size: int) -> None:
    file.write(np.ravel(array).data)
    file.write(bytes(size - array.nbytes))


def load(kind: type[_Stored], folder: Path) -> _Stored:
    """Open what `save` wrote. Arrays are memory-mapped, so processes share them."""

    def read(entry: dict[str, Any], hint: Any = None) -> Any:
        if isinstance(hint, type) and is_dataclass(hint):
            hints = get_type_hints(hint)
            return hint(**{f.name: read(entry[f.name], hints[f.name]) for f in fields(hint)})
        if "csr" in entry:
            return sp.csr_array(tuple(map(read, entry["csr"])), shape=tuple(entry["shape"]))
        if "start" in entry:
            # From a buffer, since scipy would copy a slice of a larger array.
            flat = np.frombuffer(content, entry["type"], math.prod(entry["shape"]), entry["start"])
            return flat.reshape(entry["shape"])
        return entry["value"]

    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise ValueError(f"its format is {manifest['format']}, not {FORMAT}")
        with _LOADING:
            content = np.load(folder / _ARRAYS, mmap_mode="r", allow_pickle=False).data
        return read(manifest["model"], kind)
    except (OSError, ValueError, KeyError, TypeError, EOFError) as error:
        if isinstance(error, OSError) and error.errno in _SHORTAGES:
            raise
        raise UnreadableModel(f"{folder.name}: {error}") from error
