"""Distils the word vectors that are compiled into Okur from two sentence encoders.

Each piece of a model's vocabulary is encoded as a sentence of its own. The vectors are reduced to
their principal components and rounded to bytes.

usage: distill.py CACHE_FOLDER
"""

import argparse
import hashlib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bert import EMBEDDINGS, Encoder, Floats

OUTPUT = Path(__file__).resolve().parents[2] / "internal/rank/meaning"
DIMENSIONS, ROW_BIAS = 128, 128  # as in vector.go
BATCH = 128
CONTINUES = "##"  # marks a piece that does not start a word
SPACED = {"LATIN", "CYRILLIC", "GREEK", "ARABIC", "HEBREW", "DEVANAGARI", "DIGIT"}
UNSPACED = {"CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL", "THAI"}


@dataclass(frozen=True)
class Table:
    file: str
    model: str
    revision: str
    scripts: set[str]
    size: int
    blended: bool  # It helps in English. Input embeddings are poorly aligned across languages.


TABLES = [
    Table(
        "english",
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        {"LATIN", "DIGIT"},
        size=30_000,
        blended=True,
    ),
    Table(
        "multilingual",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        SPACED | UNSPACED,
        size=86_000,
        blended=False,
    ),
]


def vocabulary(encoder: Encoder) -> Iterator[tuple[int, str, bool]]:
    """Yields each piece's id, its text and whether it starts a word, the most frequent first."""
    model = encoder.tokenizer["model"]
    if isinstance(model["vocab"], dict):  # WordPiece
        for piece, number in model["vocab"].items():
            yield number, piece.removeprefix("##"), not piece.startswith("##")
    else:  # Unigram
        for number, (piece, _) in sorted(enumerate(model["vocab"]), key=lambda entry: -entry[1][1]):
            yield number, piece.removeprefix("▁"), piece.startswith("▁")


def choose_pieces(encoder: Encoder, table: Table) -> dict[str, int]:
    """Returns the ids of the pieces to keep. Okur ignores case and accents, so one spelling of each is enough."""
    chosen: dict[str, int] = {}
    seen: set[str] = set()
    for number, text, starts in vocabulary(encoder):
        scripts = {unicodedata.name(c, "?").split()[0] for c in text}
        if not text or not scripts <= table.scripts or any(unicodedata.category(c)[0] not in "LMN" for c in text):
            continue
        piece = text if starts or scripts <= UNSPACED else CONTINUES + text
        folded = "".join(c for c in unicodedata.normalize("NFKD", piece.casefold()) if not "\u0300" <= c <= "\u036f")
        if folded not in seen and len(chosen) < table.size:
            seen.add(folded)
            chosen[piece] = number
    return chosen


def encode_pieces(encoder: Encoder, ids: list[int], cache: Path) -> Floats:
    file = cache / f"{hashlib.sha256(repr((encoder.config, ids)).encode()).hexdigest()[:16]}.npy"
    if not file.exists():
        special = {token["content"]: token["id"] for token in encoder.tokenizer["added_tokens"]}
        first, last = (special["[CLS]"], special["[SEP]"]) if "[CLS]" in special else (special["<s>"], special["</s>"])
        rows = np.array([[first, number, last] for number in ids])
        np.save(file, np.concatenate([encoder.encode(rows[i : i + BATCH]) for i in range(0, len(rows), BATCH)]))
    vectors: Floats = np.load(file)
    return vectors


def whiten(vectors: Floats) -> Floats:
    """Returns the principal components, each with a variance of 1."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    reduced: Floats = centred @ (axes / np.sqrt(np.abs(variances)))[:, ::-1][:, :DIMENSIONS]
    return reduced


def lengths(vectors: Floats) -> Floats:
    result: Floats = np.linalg.norm(vectors, axis=1, keepdims=True)
    return result


def blend(outputs: Floats, inputs: Floats) -> Floats:
    """Joins what the model makes of each piece with the embedding that it starts from.

    A vector's length is its piece's weight in a text. Words that say little have short ones, and
    multiplying by the lengths brings that out.
    """
    reduced = whiten(np.hstack([part / part.std(axis=0).mean() for part in (outputs, inputs)]))
    return reduced * lengths(reduced) * lengths(inputs)


def to_bytes(vectors: Floats) -> bytes:
    scaled = vectors * 127 / np.quantile(np.abs(vectors), 0.9999)
    data: bytes = (scaled.round().clip(-127, 127) + ROW_BIAS).astype(np.uint8).tobytes()
    return data


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="keeps the encoded pieces, which take some minutes")
    cache = parser.parse_args().cache
    cache.mkdir(parents=True, exist_ok=True)
    for table in TABLES:
        encoder = Encoder(table.model, table.revision)
        pieces = choose_pieces(encoder, table)
        ids = list(pieces.values())
        outputs = encode_pieces(encoder, ids, cache)
        vectors = blend(outputs, encoder.weights[EMBEDDINGS][ids]) if table.blended else whiten(outputs)
        # A line of the pieces, with a space after each, and then their vectors.
        data = "".join(f"{piece} " for piece in pieces).encode() + b"\n" + to_bytes(vectors)
        (OUTPUT / f"{table.file}.bin").write_bytes(data)
        print(f"{table.file}: {len(pieces)} pieces, {len(data)} bytes", flush=True)


if __name__ == "__main__":
    main()
