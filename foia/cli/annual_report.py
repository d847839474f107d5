import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from directive import wording
from directive.in_force import in_force
from foia.cli.site import require_migrated
from intake.oversight.annual_report.report import AnnualReport
from intake.oversight.annual_report.years import FiscalYear
from intake.oversight.reports.figures import ReportTable


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("year", type=int, metavar="YEAR", help="the year in which the fiscal year ends")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    require_migrated()
    report = AnnualReport(FiscalYear.of(in_force(), options.year))
    print(json.dumps(report.as_json()) if options.json else "\n".join(_lines(report)))
    return 0


def _lines(report: AnnualReport) -> Iterator[str]:
    year = report.year
    yield year.office.policy.office
    yield f"{year}: {wording.day(year.first)} to {wording.day(year.last)}, as of {wording.day(year.as_of)}"
    yield from report.caveats()
    for table in report.tables:
        yield f"\n{table.title}"
        yield from _aligned(table) if table.rows else ["  None"]
    yield "\nLeft out"
    yield from (f"  {table}" for table in report.left_out)


def _aligned(table: ReportTable) -> Iterator[str]:
    heads = [[table.heading, *table.columns]] if len(table.columns) > 1 else []
    lines = heads + [[row.label, *map(str, row.figures)] for row in table.rows]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    for label, *figures in lines:
        yield "  " + "  ".join([label.ljust(first), *map(str.rjust, figures, widths)])
