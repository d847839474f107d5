"""Ask a second person to sign off a release, and record their answer."""

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from directive import wording
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.features.models import Feature
from intake.casework.searches.actions.releasing import still_true
from intake.casework.searches.models import SignOff, SignOffFile, SignOffState


@writing()
def ask_for_sign_off(case: Case, shown: str, signer: User | None, note: str, *, actor: User) -> SignOff:
    """Of all that is ready to go out. With no `signer`, any supervisor is asked."""
    require_move(case, Move.SIGN_OFF, actor)
    outgoing = still_true(case, shown, actor)
    if not Feature.SIGN_OFF.is_on:
        raise RefusedError("The office no longer asks for a sign-off.")
    if not outgoing.needs_sign_off:
        raise RefusedError("Nothing is waiting to go out that has not been signed off.")
    _check_signer(signer, actor)
    if (last := outgoing.sign_off) and outgoing.is_with_signer and last.signer == signer:
        raise RefusedError(f"{last.asked_by} has already asked for these files to be signed off.")
    case.sign_offs.filter(state=SignOffState.WAITING).update(state=SignOffState.REPLACED)
    assert case.decision
    asked = SignOff.objects.create(
        case=case, decision=case.decision, asked_by=actor, signer=signer, note=note
    )
    asked.productions.set(reuse.production for reuse in outgoing.unsent_reuses)
    files = (SignOffFile(sign_off=asked, name=one.name, checksum=one.checksum) for one in outgoing.members)
    SignOffFile.objects.bulk_create(files, 1000)
    after = {"sign_off": asked.pk, "signer": signer and signer.pk, "reason": note}
    case.audit(
        "case.sign_off_asked", f"Asked {signer or 'a supervisor'} to sign off", actor=actor, after=after
    )
    return asked


@writing()
def approve(sign_off: SignOff, shown: str, comment: str, *, actor: User) -> None:
    """`shown` is the token of the Outgoing that the signer saw."""
    _require_answerable(sign_off, actor)
    outgoing = still_true(sign_off.case, shown, actor)
    if not outgoing.is_with_signer:
        raise RefusedError("What would go out has changed since you were asked. It must be asked for again.")
    references = [prior.reference for reuse in outgoing.unsent_reuses for prior in reuse.priors]
    summary = f"Signed off {wording.counted(len(outgoing.members), 'file')}"
    summary += f", sending {wording.listed(references, 5)} again" if references else ""
    _answer(sign_off, SignOffState.APPROVED, comment, actor)
    after = {
        "sign_off": sign_off.pk,
        "checksums": [one.checksum for one in outgoing.members],
        "reason": comment,
    }
    sign_off.case.audit("case.sign_off_given", summary, actor=actor, after=after)


@writing()
def decline(sign_off: SignOff, comment: str, *, actor: User) -> None:
    _require_answerable(sign_off, actor)
    if not comment.strip():
        raise RefusedError("Say what must change.")
    _answer(sign_off, SignOffState.DECLINED, comment, actor)
    after = {"sign_off": sign_off.pk, "reason": comment}
    sign_off.case.audit("case.sign_off_declined", "Declined to sign off", actor=actor, after=after)


def _check_signer(signer: User | None, actor: User) -> None:
    others = User.objects.filter(is_active=True).exclude(pk=actor.pk)
    if signer and not others.filter(pk=signer.pk).exists():
        raise RefusedError("A sign-off needs a second person who can sign in. Choose somebody else.")
    if not (signer or any(user.is_supervisor for user in others)):
        raise RefusedError("The office has no other supervisor. Name a colleague, or have an admin add one.")


def _require_answerable(sign_off: SignOff, actor: User) -> None:
    sign_off.refresh_from_db()
    if actor == sign_off.asked_by:
        raise RefusedError("You asked for this sign-off, so somebody else must give it.")
    if not sign_off.may_be_answered_by(actor):
        raise PermissionDenied("Only a supervisor, or the person who was asked, can answer this.")
    if sign_off.answered_by:
        raise RefusedError(f"{sign_off.answered_by} has already answered this. Nothing more was recorded.")
    require_move(sign_off.case, Move.SIGN_OFF, actor)
    if not SignOff.objects.waiting().filter(pk=sign_off.pk).exists():
        raise RefusedError("That request has been overtaken while this page was open. Check the files again.")


def _answer(sign_off: SignOff, state: SignOffState, comment: str, actor: User) -> None:
    sign_off.update(state=state, answered_by=actor, answered_at=timezone.now(), comment=comment)
