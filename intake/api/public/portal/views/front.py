from django.http import HttpResponse
from django.shortcuts import render

from intake.api.public.portal.models import PAGE_FEATURES
from intake.casework.features.models import Feature
from intake.casework.outsiders.guard import OutsideRequest, for_anyone


@for_anyone(Feature.PUBLIC_LIBRARY, Feature.PUBLIC_LOG, *PAGE_FEATURES)
def front_page(request: OutsideRequest) -> HttpResponse:
    return render(request, "portal/front.html")
