"""Consultations and sign-offs, through the real actions."""

from contextlib import contextmanager
from datetime import timedelta

from directive.in_force import in_force
from intake.casework.consultations.actions import Enquiry, consult
from intake.casework.consultations.models import Consulted
from intake.casework.features.models import EnabledFeature, Feature
from intake.casework.searches.actions.signing import approve, ask_for_sign_off
from tests.support.closing import outgoing


def consulted(case, actor, files=(), **changes):
    today = in_force().today()
    usual = {"kind": Consulted.SUBMITTER, "party": "Harbour Fuels", "question": "Is any of it confidential?"}
    enquiry = Enquiry(**usual | {"asked_on": today, "due_on": today + timedelta(14)} | changes)
    return consult(case, enquiry, [file.pk for file in files], actor=actor)


@contextmanager
def sign_off_on():
    switch = EnabledFeature.objects.create(name=Feature.SIGN_OFF)
    yield
    switch.delete()


def asked_to_sign(case, asker, signer=None, note=""):
    return ask_for_sign_off(case, outgoing(case).token, signer, note, actor=asker)


def signed_off(case, asker, signer, note="", comment=""):
    asked = asked_to_sign(case, asker, signer, note)
    approve(asked, outgoing(case).token, comment, actor=signer)
    return asked
