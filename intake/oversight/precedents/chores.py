from foia.audit.models import Event
from foia.sweeping import work_for_a_spell
from intake.oversight.precedents import actions, repeats
from intake.oversight.precedents.entries import code_version
from intake.oversight.precedents.models import ORPHANED, Backlog, Entry, IndexState
from intake.triage.reading.meaning import load_embedder
from intake.triage.repeats import vectors


def sweep() -> None:
    work_for_a_spell(step)


def step() -> bool:
    """Do a little of each kind of work, and say whether there was any. When idle it takes no lock."""
    state = IndexState.current()
    if state.code_version != code_version():
        actions.adopt_code_version()
        return True
    if has_news := Event.objects.filter(number__gt=state.event).exists():
        actions.follow_trail()
    if has_backlog := Backlog.objects.exists():
        actions.work_off_backlog()
    if has_orphans := Entry.objects.filter(ORPHANED).exists():
        actions.drop_orphans()
    is_indexing = _embed(state) or has_news or has_backlog or has_orphans
    return _compare(state, is_indexing) or is_indexing


def is_behind() -> bool:
    """Whether more is waiting to be indexed than the worker takes at once."""
    waiting = Event.objects.filter(number__gt=IndexState.current().event + actions.EVENTS_AT_ONCE)
    return waiting.exists() or Backlog.objects.exists()


def _embed(state: IndexState) -> bool:
    embedder = load_embedder()
    if embedder is None:
        return False
    if not vectors.made_by(embedder, state.model_sample):
        actions.adopt_model(embedder)
    if is_waiting := Entry.objects.filter(serial=None).exists():
        actions.embed_newest(embedder)
    return is_waiting


def _compare(state: IndexState, is_indexing: bool) -> bool:
    """A new case does not wait for an import. The import's own rows wait until all of them can be found."""
    if repeats.waiting_cases().exists():
        repeats.compare(repeats.waiting_cases())
    elif is_indexing:
        return False
    elif state.has_new_history:
        repeats.compare_open_cases_again()
    elif repeats.waiting_rows().exists():
        repeats.compare(repeats.waiting_rows())
    else:
        return False
    return True
