"""These have a thread of their own, so that a long file holds up no request's indexing."""

from foia.audit.models import Event
from foia.sweeping import work_for_a_spell
from intake.oversight.file_index import actions
from intake.oversight.file_index.models import IndexedFile, TrailPosition


def sweep() -> None:
    work_for_a_spell(step)


def step() -> bool:
    """Say whether there was any work. When idle it takes no lock."""
    if has_news := Event.objects.filter(number__gt=TrailPosition.current()).exists():
        actions.follow_trail()
    if waiting := IndexedFile.objects.filter(is_read=False).first():
        actions.read_file(waiting.checksum)
    return has_news or bool(waiting)
