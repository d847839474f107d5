"""The model reader's cache, costs and daily cap, kept in the database so that all workers share them."""

from dataclasses import asdict, dataclass

from django.db.models import F

from directive.in_force import in_force
from foia.audit.actions import writing
from intake.casework.cases.models import CallAllowance, Case, LanguageModelCall
from intake.triage.reading.model.ledger import ModelCall


@dataclass(frozen=True)
class DatabaseLedger:
    """With no case, a call is counted and costed, but its reply, which quotes the request, is not kept."""

    case: Case | None = None

    def cached(self, key: str) -> str | None:
        return (
            LanguageModelCall.objects.filter(key=key).exclude(reply="").values_list("reply", flat=True).last()
        )

    def reserve(self, daily_cap: int) -> bool:
        with writing():
            allowance, _ = CallAllowance.objects.get_or_create(day=in_force().today())
            return bool(
                CallAllowance.objects.filter(pk=allowance.pk, used__lt=daily_cap).update(used=F("used") + 1)
            )

    def record(self, call: ModelCall) -> None:
        figures = asdict(call)
        reply, _ = figures.pop("reply"), figures.pop("detail")
        with writing():
            LanguageModelCall.objects.create(case=self.case, reply=reply if self.case else "", **figures)
            if self.case:
                outcome = call.error or ("answered from the cache" if call.cached else "answered")
                self.case.audit(
                    "case.model_called", f"The language model {outcome}", actor=None, after=figures
                )
