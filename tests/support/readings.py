"""Cases whose reading a test lays down, and edits to it."""

from django.urls import reverse

from intake.casework.cases.actions.opening import Particulars, open_case
from tests.support.cases import RECEIVED
from tests.support.pages import form_values


def case_read_as(reading, text="", **particulars):
    return open_case(text, Particulars(received_on=RECEIVED, **particulars), scope=reading, actor=None)[0]


def press(client, case, route, values=None, page=None):
    """Send one of the case page's forms as it stands, but for `values`."""
    action = reverse(route, args=[case.reference])
    shown = form_values(page or client.get(case.get_absolute_url()), action)
    response = client.post(action, shown | (values or {}), follow=True)
    case.refresh_from_db()
    return response


def edit(client, case, buttons=None, page=None, **changes):
    """Change fields of the first item on the reading form."""
    values = {f"item1-{field}": value for field, value in changes.items()}
    return press(client, case, "edit_reading", values | (buttons or {}), page)
