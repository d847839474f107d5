from django import template

from intake.casework.identity import status

register = template.Library()
register.filter(status.files_must_wait)
register.filter(status.identity_status)
register.filter(status.noticed_words)
