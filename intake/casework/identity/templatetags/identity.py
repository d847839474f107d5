from django import template

from intake.casework.identity import standing

register = template.Library()
register.filter(standing.files_must_wait)
register.filter(standing.identity_status)
register.filter(standing.noticed_words)
