"""Opening the pickles of earlier releases."""

from dataclasses import fields
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def with_later_fields(cls: Class) -> Class:
    """A slotted dataclass pickles as a list, which lacks the fields that were added at its end."""

    def restore(self: Any, values: list[Any]) -> None:
        for place, field in enumerate(fields(self)):
            object.__setattr__(
                self, field.name, values[place] if place < len(values) else field.default
            )
        if len(values) <= place and hasattr(self, "__post_init__"):
            self.__post_init__()

    cls.__setstate__ = restore  # type: ignore[attr-defined]
    return cls
