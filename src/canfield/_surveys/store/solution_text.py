"""Encoded lines as a column of move notation, and back."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from canfield._bulk.results import Results
from canfield._moves import MOVES, decode_line

NOT_A_MOVE = len(MOVES)


def solution_texts(results: Results) -> pa.Array:
    assert results.lines is not None
    blocks = [results.lines[start] for start in sorted(results.lines)]
    records = np.concatenate([block.records for block in blocks])
    lengths = np.concatenate([np.diff(block.bounds) for block in blocks])
    counts = np.bincount(records)
    texts = [" ".join(decode_line([record])) for record in np.flatnonzero(counts).tolist()]
    words = pa.array(texts, pa.string()).take((np.cumsum(counts > 0) - 1)[records])
    bounds = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
    lines = pa.ListArray.from_arrays(pa.array(bounds, pa.int32()), words)
    return pc.if_else(pa.array(results.has_line), pc.binary_join(lines, " "), None)


def solution_codes(texts: pa.Array) -> list[NDArray[np.uint16]]:
    """The move codes of each text."""
    lines = pc.ascii_split_whitespace(texts.fill_null(""))
    words = lines.flatten()
    codes = pc.index_in(words, pa.array(list(map(str, MOVES)))).fill_null(NOT_A_MOVE).to_numpy()
    is_word = pc.binary_length(words).to_numpy() > 0  # an empty text splits into one empty word
    ends = np.concatenate([[0], np.cumsum(is_word)])[lines.offsets.to_numpy()]
    return np.split(codes[is_word].astype(np.uint16), ends[1:-1])
