from time import monotonic

from foia.audit.models import Event
from intake.oversight.precedents import actions
from intake.oversight.precedents.models import Backlog, Entry, Progress
from intake.oversight.precedents.recipe import recipe
from intake.triage.reading.meaning import load_embedder
from intake.triage.repeats import vectors

# A long backlog is worked off in spells, leaving the processor and the database to others in between.
_SPELL_SECONDS = 1


def sweep() -> None:
    until = monotonic() + _SPELL_SECONDS
    while step() and monotonic() < until:
        pass


def step() -> bool:
    """Do a little of each kind of work, and say whether there was any. When idle it takes no lock."""
    progress = Progress.current()
    if progress.recipe != recipe():
        actions.adopt_recipe()
        return True
    if has_news := Event.objects.filter(number__gt=progress.event).exists():
        actions.follow_trail()
    if has_backlog := Backlog.objects.exists():
        actions.work_off_backlog()
    return _embed(progress) or has_news or has_backlog


def is_behind() -> bool:
    """Whether more is waiting to be indexed than the worker takes at once."""
    waiting = Event.objects.filter(number__gt=Progress.current().event + actions.EVENTS_AT_ONCE)
    return waiting.exists() or Backlog.objects.exists()


def _embed(progress: Progress) -> bool:
    embedder = load_embedder()
    if embedder is None:
        return False
    if not vectors.made_by(embedder, progress.model_sample):
        actions.adopt_model(embedder)
    if is_waiting := Entry.objects.filter(serial=None).exists():
        actions.embed_newest(embedder)
    return is_waiting
