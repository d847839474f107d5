"""How large a log may be."""

MAX_FILE_BYTES = 50 * 2**20
MAX_ROWS = 500_000
# Titles and headers are not counted against MAX_ROWS, but are only known once the file is read.
MAX_FILLED_ROWS = MAX_ROWS + 1_000
MAX_SHEET_HEIGHT = 2_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 25_000_000
MAX_CELL_CHARACTERS = 1_000_000
MAX_SHEETS = 250
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_WORKBOOK_MEMORY = 2 * 2**30
MAX_WORKBOOK_SECONDS = 180

TOO_MANY_ROWS = f"more than {MAX_ROWS:,} rows; split the log into smaller files"
