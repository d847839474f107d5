from django import template
from django.http import HttpRequest

from intake.casework.features.models import Feature, enabled_features

register = template.Library()


@register.filter
def has_on(request: HttpRequest, name: str) -> bool:
    """`{% if request|has_on:"tracks" %}`. A page asks the database once, however often it asks this."""
    if "features" not in vars(request):
        vars(request)["features"] = enabled_features()
    return Feature(name) in vars(request)["features"]
