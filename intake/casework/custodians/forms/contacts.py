import re
from typing import Any

from django import forms
from django.core.validators import validate_email

from directive.engine.policy import Policy
from foia.ui.editing import EditingForm
from foia.ui.forms import lines
from intake.casework.custodians.actions.contacts import contacts_by_custodian
from intake.casework.custodians.models import Contact
from intake.casework.letters.plain_text import one_line

MOST_CONTACTS = 20
_NAMED = re.compile(r"(?P<name>[^<>]*)<(?P<email>[^<>]*)>")


class ContactsField(forms.CharField):
    """Addresses as mail programs copy them, parted by lines, semicolons or commas. Gives unsaved Contacts."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=lines(2), required=False, max_length=10_000, **options)

    def clean(self, value: Any) -> list[Contact]:
        # A comma parts two contacts only after an address: before one, it is in "Doe, Jane".
        text = re.sub(r"(@[^\s,]*)\s*,", r"\1;", super().clean(value))
        contacts = [_contact(entry) for entry in map(one_line, re.split(r"[;\n]", text)) if entry]
        if len(contacts) > MOST_CONTACTS:
            raise forms.ValidationError(f"Give up to {MOST_CONTACTS} addresses.")
        return list({contact.email.lower(): contact for contact in contacts}.values())


def _contact(entry: str) -> Contact:
    named = _NAMED.fullmatch(entry)
    name, email = (named["name"].strip(' "'), named["email"].strip()) if named else ("", entry)
    try:
        validate_email(email)
    except forms.ValidationError:
        raise forms.ValidationError(
            f"“{entry[:100]}” is not an email address. Write name@example.org, or Name <name@example.org>."
        ) from None
    if len(name) > 200 or len(email) > 254:
        raise forms.ValidationError(f"“{entry[:100]}…” is too long for a name and an address.")
    return Contact(name=name, email=email)


class ContactsForm(EditingForm):
    """A box for each custodian in use."""

    def __init__(self, data: Any, policy: Policy) -> None:
        super().__init__(data)
        known = contacts_by_custodian(policy)
        # A key may hold any character, so it is not fit for a field's name as it stands.
        self.keys = {f"of-{term.key.encode().hex()}": term.key for term in policy.in_use["custodians"]}
        for name, key in self.keys.items():
            self.fields[name] = ContactsField(
                label=policy.label("custodians", key), initial="\n".join(map(str, known.get(key, ())))
            )

    def changes(self) -> dict[str, list[Contact]]:
        return {self.keys[name]: self.cleaned_data[name] for name in self.changed_data}
