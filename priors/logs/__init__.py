"""From an agency's request log to clean rows. No Django, no database.

log = open_log(path)
mapping = log.guess(office_date_order="MDY")   # show it; guess again with corrections
contents = log.read(mapping)
"""

from priors.logs.export import SCOPE_COLUMNS, write_csv
from priors.logs.log import Log, open_log
from priors.logs.mapping import FIELDS, Mapping, Table, column_letter
from priors.logs.outcomes import Outcome, guess_outcome
from priors.logs.rows import Contents, Row, Skipped

__all__ = [
    "FIELDS",
    "SCOPE_COLUMNS",
    "Contents",
    "Log",
    "Mapping",
    "Outcome",
    "Row",
    "Skipped",
    "Table",
    "column_letter",
    "guess_outcome",
    "open_log",
    "write_csv",
]
