from directive.in_force import in_force
from intake.oversight.annual_report.report import AnnualReport
from intake.oversight.annual_report.years import FiscalYear

FLOW = ("pending_at_start", "received", "processed", "pending_at_end")


def report_of(year):
    return AnnualReport(FiscalYear.of(in_force(), year))


def flow_of(year):
    figures = report_of(year).as_json()
    return tuple(figures[name] for name in FLOW)


def rows_of(year, table):
    """Each row's values by its label, leaving out the rows that are all zero or empty."""
    rows = report_of(year).as_json()["tables"][table]["rows"]
    return {label: list(row.values()) for label, row in rows.items() if any(row.values())}
