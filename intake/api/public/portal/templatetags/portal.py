from django import template

from intake.casework.letters.models import OfficeStationery

register = template.Library()


@register.simple_tag
def office_contact() -> str:
    """How the office's letters say that it can be reached."""
    return OfficeStationery.current().letterhead
