"""Open a case for a program."""

import hmac
import json

from directive.in_force import in_force
from directive.validation import InputError
from foia.accounts.tokens.models import Token
from foia.audit.actions import writing
from intake.api.models import Receipt
from intake.api.questions import NewRequest
from intake.casework.cases.actions.opening import Particulars, could_have_arrived, open_case
from intake.casework.cases.models import Case


@writing()
def submit(sent: NewRequest, idempotency_key: str, *, token: Token) -> tuple[Case, bool]:
    """The case, and whether it is new. A key belongs to the user, so it outlives a change of token."""
    received = sent.received or in_force().today()
    if not could_have_arrived(received, is_senders_date=True):
        raise InputError(f"received: {received} must be from 1900 to today")
    particulars = sent.model_dump(exclude={"text", "received"}, exclude_none=True)
    case, is_new = open_case(
        sent.text,
        Particulars(received_on=received, **particulars),
        submission=idempotency_key and f"api:{token.user_id}:{idempotency_key}",
        actor=token.user,
    )
    if is_new:
        case.audit("case.submitted", f"Sent through the API, with the token {token}", actor=token.user)
    if idempotency_key:
        fingerprint = _fingerprint(sent, idempotency_key)
        receipt, _ = Receipt.objects.get_or_create(case=case, defaults={"fingerprint": fingerprint})
        if receipt.fingerprint != fingerprint:
            raise InputError(f"Idempotency-Key: it was used for {case}, with another body. Use a new key.")
    return case, is_new


def _fingerprint(sent: NewRequest, key: str) -> str:
    body = json.dumps(sent.model_dump(exclude_none=True), default=str, sort_keys=True)
    return hmac.new(key.encode(), body.encode(), "sha256").hexdigest()
