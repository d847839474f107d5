from foia.ui.forms import DateField, PeriodForm
from intake.oversight.reports.periods import Period


class ReportForm(PeriodForm):
    first = DateField(label="Received from", required=False)

    def period(self) -> Period:
        return Period(self.cleaned_data["first"], self.cleaned_data["last"])
