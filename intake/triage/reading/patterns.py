"""Patterns for turns of phrase. Each matches whole words of clean text, in any case."""

import re

_EDGE = r"(?!(?<=\w)\w)"


def cue(*phrases: str) -> re.Pattern[str]:
    """Any of the phrases, anywhere."""
    return re.compile(rf"{_EDGE}(?:{'|'.join(phrases)}){_EDGE}", re.IGNORECASE)


def opening(*phrases: str) -> re.Pattern[str]:
    """Any of the phrases, as the first words of a text."""
    return re.compile(rf"^\W{{0,6}}?(?:{'|'.join(phrases)}){_EDGE}", re.IGNORECASE)


def closing(*phrases: str) -> re.Pattern[str]:
    """Any of the phrases, as the last words of a text."""
    return re.compile(rf"{_EDGE}(?:{'|'.join(phrases)}) ?$", re.IGNORECASE)
