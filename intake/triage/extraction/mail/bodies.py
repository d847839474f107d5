"""Choose between the plain and the formatted version of a message."""

import re

from intake.triage.extraction import cues
from intake.triage.extraction.arrival import Words


def one_version(plain: str, formatted: str) -> Words:
    """The plain one is the sender's own typing, but only the other shows ticks and what is struck out."""
    if not (plain.strip() and formatted.strip()):
        return Words(plain if plain.strip() else formatted)
    in_plain, in_formatted = _words(plain), _words(formatted)
    if in_plain == in_formatted:
        return Words(plain)
    only_plain = in_plain - in_formatted
    if len(only_plain) > len(in_plain) / 2 and cues.asks_for_records(plain):
        if not cues.asks_for_records(formatted):
            return Words(plain, unread=("The message's formatted version differs, and was not read.",))
        return Words(formatted, unread=("The message's plain-text version differs, and was not read.",))
    return Words(formatted)


def _words(text: str) -> set[str]:
    """Less the links and pictures that a plain version spells out, and the numbers of lists."""
    text = re.sub(r"<?(?:https?://|mailto:|tel:)\S+|\[(?:cid|image):[^\]]{0,200}\]", " ", text.casefold())
    return {word[0] for word in re.finditer(r"[^\W_]{3,}|[☐☒]|\bno\b", text)}
