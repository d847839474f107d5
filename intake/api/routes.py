"""The routes. Their docstrings are the words of the OpenAPI page."""

from typing import Annotated, Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Header, NinjaAPI, Query, Status
from ninja.errors import HttpError, ValidationError
from ninja.security import HttpBearer
from pydantic import BaseModel, Field

from directive.in_force import in_force
from intake.api import actions, answers, lookups
from intake.api.errors import response_to
from intake.api.guard import TokenRequest
from intake.api.questions import CheckRequest, NewRequest
from intake.casework.cases.catching_up import catch_up
from intake.casework.cases.models import Case, State, has_status
from priors.models import Prior

Row = TypeVar("Row", bound=Model)


class Bearer(HttpBearer):
    """Puts the scheme in the schema. The token itself has been through `for_tokens` by now."""

    def __call__(self, request: Any) -> Any:
        return request.token

    def authenticate(self, request: HttpRequest, token: str) -> Any:
        return self(request)


api = NinjaAPI(
    title="FOIA Desk API",
    version="1",
    description="Hand in requests and see what the desk proposes. Nothing here can decide or release.",
    urls_namespace="api",
    auth=Bearer(),
    openapi_url=None,
    docs_url=None,
)
for kind in (Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, lambda request, error: response_to(error))  # type: ignore[arg-type]


def _or_problems(status: int, answer: type[BaseModel], *others: int) -> dict[int, type[BaseModel]]:
    return {status: answer} | dict.fromkeys(sorted((400, 401, 409, 422, 429, *others)), answers.Problem)


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=200)
    after: int = Field(0, ge=0, lt=2**31, description="Where the last page ended. Follow `next` instead.")


class RequestFilters(Paging):
    state: State | None = None


@api.post(
    "/requests",
    response=_or_problems(201, answers.Request, 413),
    tags=["Requests"],
    summary="Hand in a request",
    operation_id="submit",
)
def submit_a_request(
    request: TokenRequest,
    response: HttpResponse,
    sent: NewRequest,
    key: Annotated[str, Header(alias="Idempotency-Key", max_length=255)] = "",
) -> Status[answers.Request]:
    """Opens a case, which is read in the background.

    A retry with the same `Idempotency-Key` and body opens nothing, and answers with the same case.
    """
    case, is_new = actions.submit(sent, key.strip(), token=request.token)
    response["Location"] = reverse("api:read_a_request", args=[case.reference])
    if not is_new:
        response["Idempotent-Replayed"] = "true"
    return Status(201, answers.Request.of(case))


@api.get(
    "/requests",
    response=_or_problems(200, answers.RequestPage),
    tags=["Requests"],
    summary="List requests",
    operation_id="requests",
)
def list_requests(request: TokenRequest, asked: Query[RequestFilters]) -> answers.RequestPage:
    """Oldest first."""
    office, cases = in_force(), Case.objects.defer("text")
    rows, following = _page(cases.filter(has_status(asked.state)) if asked.state else cases, asked, request)
    catch_up(rows, office)
    return answers.RequestPage(items=[answers.RequestSummary.of(case) for case in rows], next=following)


@api.get(
    "/requests/{reference}",
    response=_or_problems(200, answers.Request, 404),
    tags=["Requests"],
    summary="Read a request",
    operation_id="request",
)
def read_a_request(request: TokenRequest, reference: str) -> answers.Request:
    """`proposal` is null until the request has been read. Poll while `state` is `reading`."""
    return lookups.find_request(reference)


@api.get(
    "/requests/{reference}/earlier",
    response=_or_problems(200, answers.EarlierRequests, 404),
    tags=["Requests"],
    summary="List a request's earlier requests",
    operation_id="earlier_requests",
)
def list_earlier_requests(request: TokenRequest, reference: str) -> answers.EarlierRequests:
    """What the case page shows under "Asked before". A likeness is never a disposition."""
    return lookups.find_earlier_requests(reference)


@api.post(
    "/check",
    response=_or_problems(200, answers.Proposal, 413),
    tags=["Requests"],
    summary="Check a request",
    operation_id="check",
)
def check_a_request(request: TokenRequest, sent: CheckRequest) -> answers.Proposal:
    """What the desk would propose. No case is opened, and the request is not stored."""
    return lookups.check_request(sent)


@api.get(
    "/priors",
    response=_or_problems(200, answers.PriorPage),
    tags=["Prior log"],
    summary="List priors",
    operation_id="priors",
)
def list_priors(request: TokenRequest, asked: Query[Paging]) -> answers.PriorPage:
    """The closed searches that requests are held against, in the order that they were logged."""
    rows, following = _page(Prior.objects.select_related("production"), asked, request)
    return answers.PriorPage(items=[answers.Prior(**prior.snapshot()) for prior in rows], next=following)


def _page(rows: QuerySet[Row], asked: Paging, request: HttpRequest) -> tuple[list[Row], str | None]:
    """By key and not by offset: the last page costs what the first does, and new rows shift nothing."""
    found = list(rows.filter(pk__gt=asked.after).order_by("pk")[: asked.limit + 1])
    if len(found) <= asked.limit:
        return found, None
    query = request.GET.copy()
    query["after"] = str(found[asked.limit - 1].pk)
    return found[: asked.limit], request.build_absolute_uri(f"?{query.urlencode()}")
