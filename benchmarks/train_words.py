"""Rebuild the shipped word vectors: MiniLM's reading of each English word on its own.

python -m benchmarks.train_words

No blog is read. The model is downloaded from Hugging Face.
"""

import shutil
from collections.abc import Sequence

import numpy as np
import onnxruntime
import wordfreq
from huggingface_hub import hf_hub_download
from sklearn.decomposition import PCA
from tokenizers import Tokenizer

from suggestions.engine import storage
from suggestions.engine.arrays import Array, unit_length
from suggestions.engine.text import analyzer
from suggestions.engine.word_vectors import SHIPPED_FOLDER, WordVectors

MODEL = "Xenova/all-MiniLM-L6-v2"
LEAST_FREQUENCY = 1e-7  # Rarer words double the file and gain nothing.
WIDTH = 128
_BATCH = 256


def commonest_words() -> dict[int, str]:
    """By term."""
    words: dict[int, str] = {}
    for word, frequency in wordfreq.get_frequency_dict("en").items():  # The commonest first.
        if frequency >= LEAST_FREQUENCY and len(terms := analyzer("english").terms(word)) == 1:
            words.setdefault(terms[0], word)
    return words


def read_by_model(words: Sequence[str]) -> Array:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_padding()
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    parts = []
    for start in range(0, len(words), _BATCH):
        ids = np.array([one.ids for one in tokenizer.encode_batch(words[start : start + _BATCH])])
        inputs = {"input_ids": ids, "attention_mask": ids.clip(max=1), "token_type_ids": 0 * ids}
        states = session.run(None, inputs)[0]
        parts.append((states * (ids > 0)[..., None]).sum(axis=1))
    return unit_length(np.concatenate(parts))


def build() -> WordVectors:
    words = commonest_words()
    vectors = read_by_model(list(words.values()))
    # The common words choose the directions, since the rare ones are mostly people's names.
    components = PCA(WIDTH, random_state=0).fit(vectors[: len(words) // 3])
    vectors = components.transform(vectors) / components.explained_variance_**0.25
    vectors = np.round(127 * (vectors / np.quantile(np.abs(vectors), 0.9999)).clip(-1, 1))
    terms = np.array(list(words), np.int32)
    order = np.argsort(terms)
    return WordVectors(terms[order], vectors[order].astype(np.int8))


if __name__ == "__main__":
    built = build()
    shutil.rmtree(SHIPPED_FOLDER, ignore_errors=True)
    storage.save(built, SHIPPED_FOLDER)
    print(f"Wrote the vectors of {len(built.terms)} terms")
