import csv
import io

import pytest

from directive.priors_json import PriorEntry
from priors.logs import SCOPE_COLUMNS, write_csv
from tests.support.logs import read

FORMULAS = ["=1+1", "+1 555", "- first item", "@SUM(A1)", '="007"']


def written(rows):
    file = io.StringIO(newline="")
    write_csv(file, rows)
    return file.getvalue()


@pytest.mark.parametrize("text", [*FORMULAS, "\t=1+1", "\r=1+1", " =1+1"])
def test_a_cell_like_a_formula_stays_text(text):
    assert next(csv.reader(io.StringIO(written([[text]]), newline=""))) == [f"'{text}"]


@pytest.mark.parametrize("text", [*FORMULAS, "'=1+1", "''-x", "'Tis so", 'a, "b"\nc;d'])
def test_the_reader_undoes_the_protection(text):
    log = written([["ID", "Received", "Subject"], ["A-1", "2024-03-14", text]])
    assert read(log).rows[0].text == text


def test_priors_come_back_from_an_export_unchanged(cascadia, marlowe):
    for office in (cascadia, marlowe):
        log = written([SCOPE_COLUMNS, *(prior.model_dump().values() for prior in office.priors)])
        rows = read(log).rows
        assert [PriorEntry.model_validate(row.scope) for row in rows] == office.priors
        assert [(row.reference, row.problems) for row in rows] == [(prior.id, ()) for prior in office.priors]


def test_scope_dates_that_a_spreadsheet_respelled_are_read_and_no_row_is_joined():
    log = "ID,Subject,Matters,Window From,Window To\nfirst,Pier,pier; dock,1/2/2023,6/30/2023\n,Dock\n"
    assert [row.scope for row in read(log).rows] == [
        {
            "id": "first",
            "subject": "Pier",
            "matters": ["pier", "dock"],
            "window_from": "2023-01-02",
            "window_to": "2023-06-30",
        },
        {"subject": "Dock"},
    ]


def test_an_ordinary_log_has_no_scope():
    assert read("id,subject,status\nA-1,Old maps,released_in_full\n").rows[0].scope is None
