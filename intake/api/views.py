"""The API's description, for programs and for people."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from intake.api.routes import api


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(api.get_openapi_schema())


@for_role(Role.OFFICER)
def docs(request: StaffRequest) -> HttpResponse:
    # With a validator's address, Swagger UI would send it the schema.
    swagger = {"url": reverse("api_schema"), "layout": "BaseLayout", "validatorUrl": None}
    return render(request, "api/docs.html", {"swagger": swagger})


def no_route(request: HttpRequest, rest: str) -> HttpResponse:
    raise Http404
