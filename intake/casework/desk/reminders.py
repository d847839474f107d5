"""What the queue says of work that has a clock or a list of its own."""

from dataclasses import dataclass

from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone

from directive.wording import counted
from foia.accounts.models import User
from intake.casework.consultations.models import Consultation
from intake.casework.features.models import Feature
from intake.casework.searches.models import Appeal, SignOff


@dataclass(frozen=True)
class Reminder:
    words: str
    address: str
    tone: str = ""


def reminders_for(user: User) -> list[Reminder]:
    found, late = [], Q(due_on__lt=timezone.localdate())
    if (to_sign := SignOff.objects.waiting_for(user).count()) and Feature.SIGN_OFF.is_on:
        found.append(Reminder(f"{to_sign:,} for you to sign off", reverse("sign_offs"), "soon"))
    if appeals := Appeal.objects.pending().filter(late).count():
        tab = reverse("queue", query={"tab": "appeals"})
        found.append(Reminder(f"{counted(appeals, 'appeal')} overdue", tab, "overdue"))
    asked = Consultation.objects.awaited().aggregate(all=Count("pk"), late=Count("pk", filter=late))
    if asked["all"]:
        words = counted(asked["all"], "consultation") + (f", {asked['late']:,} late" if asked["late"] else "")
        found.append(Reminder(words, reverse("consultations"), "overdue" if asked["late"] else ""))
    return found
