from directive.in_force import in_force
from intake.oversight.reports.periods import ReportPeriod
from intake.oversight.reports.topics import REPORTS


class Figures:
    """A report as it stands now."""

    def __init__(self, slug, period=None):
        self.tables = {
            table.key: table for table in REPORTS[slug].tables(period or ReportPeriod(), in_force())
        }

    def shown(self, key):
        """A table as {row: "its figures, as printed"}."""
        return {row.label: " | ".join(map(str, row.figures)) for row in self.tables[key].rows}

    def behind(self, key, label, column=0):
        (row,) = (row for row in self.tables[key].rows if row.label == label)
        return set(row.figures[column].cases)


def numbers(*cases):
    return {case.number for case in cases}
