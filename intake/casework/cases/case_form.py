from collections.abc import Callable
from typing import Any, ClassVar

from django import forms

from foia.audit.actions import writing
from foia.audit.models import Event
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on
from intake.casework.cases.models import Case


class VersionedCaseForm(forms.Form):
    """Adds something to a case, unless a colleague, or a second click, got there first."""

    # The audit actions that put the page out of date.
    watches: ClassVar[tuple[str, ...]]

    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, case: Case, **initial: Any) -> None:
        self.case = case
        super().__init__(data and data.copy(), initial={"version": self._version(), **initial})

    def submit(self, action: Callable[[dict[str, Any]], object]) -> bool:
        """Whether it was saved. `action` is given the other fields' values. A refusal shows on the form."""
        if self.is_valid():
            values = dict(self.cleaned_data)
            with refusals_shown_on(self), writing():
                self._require_version(values.pop("version"))
                action(values)
        return self.is_valid()

    def _version(self) -> str:
        return str(Event.objects.filter(subject=self.case.audit_subject, action__in=self.watches).count())

    def _require_version(self, shown: str) -> None:
        if shown != (now := self._version()):
            self.data["version"] = now  # type: ignore[index]
            raise RefusedError(
                "Something was recorded here while the page was open, perhaps this very entry. "
                "Nothing more was saved. Check it, and save again if yours is still needed."
            )
