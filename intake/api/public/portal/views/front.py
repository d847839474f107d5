from django.http import HttpResponse
from django.shortcuts import render

from intake.casework.features.models import Feature
from intake.casework.outsiders.guard import OutsideRequest, for_anyone


@for_anyone(Feature.PUBLIC_LIBRARY, Feature.PUBLIC_FORM, Feature.PUBLIC_LOG)
def front_page(request: OutsideRequest) -> HttpResponse:
    return render(request, "portal/front.html")
