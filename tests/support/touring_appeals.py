"""The pages of appeals, consultations, sign-off and legal holds, for the tour."""

from datetime import date

from django.urls import reverse

from directive.in_force import in_force
from intake.casework.appeals.actions import appeal_case
from intake.casework.consultations.actions import end_consultation
from intake.casework.consultations.models import ConsultationResult
from intake.casework.searches.models import AppealSubject
from intake.office.retention.holds import place_hold
from tests.support.before_release import asked_to_sign, consulted, sign_off_on
from tests.support.closing import confirmed, marina_case, searched


def tour_appeals_and_safeguards(tour, client, officer):
    """`client` is a supervisor's or an admin's."""
    today, files = in_force().today(), {f"{name}.txt": name.encode() for name in ("memo", "prices", "survey")}
    case = marina_case(window_from=date(2017, 1, 1), window_to=date(2017, 12, 31))
    searched(confirmed(case, officer), officer, files)
    waiting = consulted(case, officer, case.files.filter(name="survey.txt"), party="The Port Authority")
    objected = consulted(case, officer, case.files.filter(name="prices.txt"))
    end_consultation(objected, ConsultationResult.OBJECTION, today, "Our prices are secret.", actor=officer)
    appeal = appeal_case(case, today, "It has taken too long.", AppealSubject.DELAY, actor=officer)
    hold = place_hold(case, "An audit", actor=officer)
    pages = [
        *(reverse(name, args=[case]) for name in ("consult", "place_hold", "particulars", "appeal_case")),
        *(reverse(f"consultation_{name}", args=[case, waiting.pk]) for name in ("answer", "due")),
        reverse("consultation_disclosure", args=[case, objected.pk]),
        *(reverse(name, args=[appeal.pk]) for name in ("appeal", "extend_appeal", "end_appeal")),
        reverse("write_letter", args=[case, "appeal_received"]),
        reverse("lift_hold", args=[case, hold.pk]),
        reverse("consultations"),
    ]
    with sign_off_on():
        tour.get(client, reverse("sign_off", args=[case]))
        asked_to_sign(case, officer, note="The letter goes on Friday.")
        pages += [reverse(name, args=[case]) for name in ("sign_off", "files", "closing")]
        for address in (*pages, reverse("sign_offs"), "/?tab=appeals"):
            tour.get(client, address)
