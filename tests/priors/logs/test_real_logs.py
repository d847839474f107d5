import json

from priors.logs import Mapping, open_log
from tests.support.logs import rows_accounted_for


def test_published_logs_give_their_rows_and_dates_with_no_option_set(shared):
    folder = shared / "real" / "logs"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        log = open_log(folder / name)
        mapping = Mapping.model_validate_json(log.guess().model_dump_json())
        contents = log.read(mapping)

        (table,) = mapping.tables
        headings = [table.headings[table.columns[field]] for field in ("reference", "received", "text")]
        assert headings == [expected[key] for key in ("id_column", "received_column", "text_column")], name
        assert len(contents.rows) == expected["rows"], name
        received = {row.reference: row.received and row.received.isoformat() for row in contents.rows}
        assert received == expected["received"], name
        numbers = rows_accounted_for(contents, table.sheet)
        assert numbers == list(range(1, len(numbers) + 1)), name
