"""Reading texts as the commands do."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from canfield._input.files import opened
from canfield._input.moves import line_of
from canfield._model.cards import MOVES


@contextmanager
def saved_as(content):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "saved")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        yield str(path)


def moves_in(content):
    with saved_as(content) as path, opened(path) as text:
        return [MOVES[code] for code in line_of(text.whole()).codes]
