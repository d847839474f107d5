"""Send a case to the readers, and teach them what they did not know."""

from typing import Any

from django.utils import timezone

from directive import actions as directive
from directive.engine.names import Name, fold, names
from directive.engine.policy import Policy
from directive.engine.scope import AXES, Axis
from directive.in_force import in_force
from directive.models import Revision
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.celery import wake
from foia.refusal import RefusedError
from intake.casework.cases.actions.leasing import ATTEMPTS
from intake.casework.cases.models import UNDECIDED, Case, ConfirmedPhrase
from intake.casework.cases.moves import Move, require_move
from intake.casework.cases.tasks import read_case
from intake.triage.submission import check_text
from priors import actions as priors
from priors.subjects import matters_by_name, names_of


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
    # A colleague may have just added it from another case.
    if Name.of(name) not in matters_by_name(in_force().policy):
        directive.add_matters([name], actor=actor)
        case.audit("case.name_settled", f"Added “{name}” as a new matter", actor=actor)
    follow_new_names(actor=actor, besides=case)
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
    follow_new_names(actor=actor, besides=case)


@writing()
def promote_subject(name: str, label: str = "", *, actor: User, besides: Case | None = None) -> str:
    """Add a matter for a subject, under its own name or another. Returns the matter's key."""
    label = label or name
    (key,) = directive.add_matters(
        [label], aliases={label: [name] * (fold(name) != fold(label))}, actor=actor
    )
    follow_new_names(actor=actor, besides=besides)
    return key


@writing()
def join_subject(name: str, matter: str, *, actor: User, besides: Case | None = None) -> None:
    """The subject is another name for the whole of the matter, so its searches were of that matter."""
    require(actor, Role.OFFICER)
    if matters_by_name(in_force().policy).get(Name.of(name)) != matter:
        directive.add_alias("matters", matter, name, actor=actor)
    follow_new_names(actor=actor, besides=besides)


def follow_new_names(*, actor: User | None, besides: Case | None = None) -> None:
    """Bring priors and undecided readings into line with the vocabularies. A person's own reading is kept."""
    priors.follow_matters(actor=actor)
    office = in_force()
    revised_at = Revision.objects.values_list("made_at", flat=True).get(pk=office.revision)
    outdated = (
        Case.objects.filter(
            state__in=UNDECIDED,
            is_being_read=False,
            proposal__reading__author=None,
            proposal__reading__created_at__lt=revised_at,
        )
        .exclude(text="")
        .exclude(proposal__reading__reader="form")
        .exclude(pk__in=[besides.pk] if besides else [])
    )
    known = _names_in_use(office.policy)
    readings = outdated.values_list("pk", "proposal__reading__content")
    for number in [pk for pk, content in readings if not known.isdisjoint(_unlisted(content))]:
        with writing():
            if case := outdated.filter(pk=number).first():
                case.audit(
                    "case.sent_to_read", "Sent to be read again: a name in it is now known", actor=actor
                )
                queue_reading(case)


def _names_in_use(policy: Policy) -> set[Name]:
    return {name for axis in AXES for term in policy.in_use[axis] for name in names_of(term)}


def _unlisted(reading: dict[str, Any]) -> frozenset[Name]:
    """From the stored JSON, as there may be thousands."""
    subjects = (name for item in reading["items"] for name in item["stated"].get("subjects", ()))
    unknown = (question["phrase"] for question in reading["questions"] if question["kind"] == "unknown_name")
    return names((*subjects, *unknown))
