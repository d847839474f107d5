from django.http import HttpRequest, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from foia.ops import checkup
from intake.casework.cases.models import Case

QUICK_CHECKS = (checkup.database, checkup.broker, checkup.file_storage, checkup.worker)


class HealthMiddleware(MiddlewareMixin):
    """Answers ahead of sessions, host checks and the redirect to https, none of which a probe can satisfy."""

    def process_request(self, request: HttpRequest) -> JsonResponse | None:
        return _health() if request.path_info == "/healthz" else None


def _health() -> JsonResponse:
    """Open to anyone, so it names what is down but not why. `foia doctor` says why."""
    checks = {check.__name__: "ok" if _passes(check) else "down" for check in QUICK_CHECKS}
    down = {name for name, state in checks.items() if state == "down"}
    # With no worker the desk still does everything else, until a request needs reading.
    is_serving = not down or (down == {"worker"} and not Case.objects.filter(is_being_read=True).exists())
    status = "down" if not is_serving else "degraded" if down else "ok"
    return JsonResponse({"status": status, "checks": checks}, status=200 if is_serving else 503)


def _passes(check: checkup.Check) -> bool:
    try:
        return bool(check())
    except checkup.UnwellError:
        return False
