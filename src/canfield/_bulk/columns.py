"""Results as an Arrow table, with the columns of a store. This needs the parquet extra."""

import numpy as np
import pyarrow as pa

from canfield._bulk.arrays import Seeds
from canfield._bulk.results import Lines, Results
from canfield._core.engines import VERDICT_NAMES, text_of_line


def schema_of(*, text_seeds: bool, best_score: bool, solutions: bool) -> pa.Schema:
    columns = {
        "seed": pa.string() if text_seeds else pa.uint64(),
        "verdict": pa.string(),
        "nodes": pa.uint64(),
    }
    if best_score:
        columns |= {"best_score": pa.uint8(), "optimal": pa.bool_()}
    if solutions:
        columns["solution"] = pa.string()
    return pa.schema(columns)


def table_of(
    seeds: Seeds | None, results: Results, verdict_names: tuple[str, ...] = VERDICT_NAMES
) -> pa.Table:
    schema = schema_of(
        text_seeds=seeds is not None and seeds.dtype == object,
        best_score=results.cards is not None,
        solutions=results.lines is not None,
    )
    # An array holds at most 2 GiB of text, so those columns come in chunks.
    names = pa.array(verdict_names)
    chunks = np.array_split(results.verdicts, 1 + len(results) // 2**24)
    columns = [seeds, pa.chunked_array(map(names.take, chunks)), results.nodes]
    if results.cards is not None:
        columns += [results.cards, results.optimal]
    if results.lines is not None:
        has_line = results.has_line
        texts = [
            _texts_of(lines, has_line[start : start + len(lines)].tolist())
            for start, lines in sorted(results.lines.items())
        ]
        columns.append(pa.chunked_array(texts, pa.string()))
    if seeds is None:
        return pa.table(columns[1:], schema=schema.remove(0))
    return pa.table(columns, schema=schema)


def _texts_of(lines: Lines, has_line: list[bool]) -> pa.Array:
    texts = [text_of_line(lines[row]) if has else None for row, has in enumerate(has_line)]
    return pa.array(texts, pa.string())
