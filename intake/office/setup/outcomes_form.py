from typing import Any

from django import forms

from directive import wording
from directive.engine.names import fold
from directive.engine.outcomes import guess_meaning
from directive.engine.policy import Policy
from foia.ui.editing import EditingForm
from intake.office.setup.describing import MEANINGS


class OutcomesForm(EditingForm):
    """What each outcome means, and one more. None can be removed: priors may have it."""

    def __init__(self, data: Any, policy: Policy) -> None:
        super().__init__(data)
        self.outcomes = policy.release_status
        for number, status in enumerate(self.outcomes):
            self.fields[f"meaning{number}"] = forms.ChoiceField(
                label=f"“{wording.outcome(status)}” means",
                choices=MEANINGS.items(),
                initial=policy.meaning(status),
                help_text="This is a guess from its words. Check it." * policy.is_guessed(status),
            )
        self.fields["added"] = forms.CharField(label="Add an outcome", max_length=100, required=False)
        self.fields["added_meaning"] = forms.ChoiceField(
            label="It means", choices=[("", "Choose one"), *MEANINGS.items()], required=False
        )

    def clean(self) -> None:
        added = self.cleaned_data.get("added", "")
        if added and fold(added) in map(fold, self.outcomes):
            self.add_error("added", f"The office already has the outcome “{added}”.")
        elif added and not self.cleaned_data.get("added_meaning"):
            guess = MEANINGS[guess_meaning(added)].lower()
            self.add_error("added_meaning", f"Say what it means. Its words suggest: {guess}.")

    def rules(self) -> dict[str, Any]:
        values = self.cleaned_data
        meanings = {status: values[f"meaning{number}"] for number, status in enumerate(self.outcomes)}
        if values["added"]:
            meanings[values["added"]] = values["added_meaning"]
        return {"release_status": list(meanings), "outcome_meanings": meanings}
