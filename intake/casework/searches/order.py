"""The order that a custodian is sent. It names the case and never the requester."""

from email.message import EmailMessage
from email.policy import SMTP
from typing import Any

from django.template.loader import render_to_string

from foia.accounts.models import User
from intake.casework.searches.progress import Progress


def context_of(progress: Progress, sender: User) -> dict[str, Any]:
    search = progress.search
    return {
        "case": search.case,
        "search": search,
        "progress": progress,
        "office": progress.policy.office,
        "contact": search.case.assignee or sender,
    }


def as_draft(progress: Progress, sender: User) -> bytes:
    """An .eml that a mail program opens as a message still to be addressed and sent."""
    message = EmailMessage(policy=SMTP)
    message["Subject"] = " ".join(f"Search order {progress.search.case}: {progress.custodian}".split())
    message["X-Unsent"] = "1"
    message.set_content(render_to_string("searches/order.txt", context_of(progress, sender)))
    return message.as_bytes()
