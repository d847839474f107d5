"""An event's before and after, as the values that differ."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class ChangedValue(NamedTuple):
    name: str
    before: str
    after: str


def changed_values(before: Any, after: Any, name: str = "") -> Iterator[ChangedValue]:
    if before == after:
        return
    old, new = _parts(before), _parts(after)
    if old is None or new is None or not (old or new):
        if _in_words(before) != _in_words(after):
            yield ChangedValue(name or "value", _in_words(before), _in_words(after))
        return
    for key in old | new:
        label = key.replace("_", " ")
        yield from changed_values(old.get(key), new.get(key), f"{name}: {label}" if name else label)


def _parts(value: Any) -> dict[str, Any] | None:
    """None for a value that is shown whole."""
    if isinstance(value, list) and any(isinstance(one, dict) for one in value):
        return {str(number): one for number, one in enumerate(value, 1)}
    return value if isinstance(value, dict) else {} if value in (None, []) else None


def _in_words(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(_in_words, value))
        case dict():
            return "; ".join(f"{key}: {_in_words(one)}" for key, one in value.items())
    return str(value)
