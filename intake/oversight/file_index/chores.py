"""These have a thread of their own, so that a long file holds up no request's indexing."""

from time import monotonic

from foia.audit.models import Event
from intake.oversight.file_index import actions
from intake.oversight.file_index.models import IndexedFile, TrailPosition

_SPELL_SECONDS = 1


def sweep() -> None:
    until = monotonic() + _SPELL_SECONDS
    while step() and monotonic() < until:
        pass


def step() -> bool:
    """Say whether there was any work. When idle it takes no lock."""
    if has_news := Event.objects.filter(number__gt=TrailPosition.current()).exists():
        actions.follow_trail()
    if waiting := IndexedFile.objects.filter(is_read=False).first():
        actions.read_file(waiting.checksum)
    return has_news or bool(waiting)
