"""Only for pickles of `Batch` from version 0.1.0, which look for this class here."""

from canfield._bulk.results import Lines

__all__ = ["Lines"]
