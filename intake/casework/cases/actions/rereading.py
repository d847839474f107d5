"""Send a case to the readers, and teach them what they did not know."""

from django.utils import timezone

from directive import actions as directive
from directive.engine.scope import Axis
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.celery import wake
from foia.refusal import RefusedError
from intake.casework.cases.actions.leasing import ATTEMPTS
from intake.casework.cases.models import Case, ConfirmedPhrase
from intake.casework.cases.moves import Move, require_move
from intake.casework.cases.tasks import read_case
from intake.triage.submission import check_text


@writing()
def queue_reading(case: Case, *, ask_model: bool = False) -> None:
    case.update(
        is_being_read=True,
        problem="",
        attempt=case.attempt + 1,
        attempts_left=ATTEMPTS,
        lease_until=None,
        queued_at=timezone.now(),
        ask_model=ask_model,
    )
    wake(read_case, case.number)


@writing()
def read_again(case: Case, *, actor: User, ask_model: bool = False) -> None:
    require_move(case, Move.READ, actor)
    if not case.text:
        raise RefusedError(f"{case} has no text to read.")
    summary = "Asked the language model to read it" if ask_model else "Sent it to be read again"
    case.audit("case.sent_to_read", summary, actor=actor)
    queue_reading(case, ask_model=ask_model)


@writing()
def read_for_new_date(case: Case, *, actor: User) -> None:
    """With another date of receipt, "last year" means other days. An officer's own reading is kept."""
    if case.text and not (case.proposal and case.proposal.reading.author):
        read_again(case, actor=actor)


@writing()
def supply_text(case: Case, text: str, *, actor: User) -> None:
    """For a request that came as a scan, or in a file that could not be opened."""
    require_move(case, Move.READ, actor)
    if case.text:
        raise RefusedError(f"{case} already has its text.")
    case.update(text=check_text(text))
    case.audit("case.text_supplied", "Typed in the text of the request", actor=actor)
    queue_reading(case)


@writing()
def add_as_matter(case: Case, name: str, *, actor: User) -> None:
    directive.add_matters([name], actor=actor)
    case.audit("case.name_settled", f"Added “{name}” as a new matter", actor=actor)
    read_again(case, actor=actor)


@writing()
def add_as_alias(case: Case, phrase: str, axis: Axis, key: str, *, actor: User) -> None:
    remember_phrase(case, phrase, axis, key, actor=actor)
    read_again(case, actor=actor)


@writing()
def remember_phrase(case: Case, phrase: str, axis: Axis, key: str, *, actor: User) -> None:
    """From now on both readers take these words for this term."""
    directive.add_alias(axis, key, phrase, actor=actor)
    ConfirmedPhrase.objects.update_or_create(
        phrase=" ".join(phrase.split()), axis=axis, defaults={"key": key}
    )
    case.audit("case.name_settled", f"Remembered “{phrase}” as another name", actor=actor, after={axis: key})
