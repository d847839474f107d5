from django import template

from intake.casework.arrivals.forms import UploadForm
from intake.casework.arrivals.references import quoted_in
from intake.casework.arrivals.tasks import running

register = template.Library()
register.simple_tag(quoted_in)
register.simple_tag(running, name="running_mailboxes")


@register.simple_tag
def blank_upload_form() -> UploadForm:
    return UploadForm()
