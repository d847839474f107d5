from django.db import connection


def columns_holding(word):
    """Each "table.column" in which a row has the word, case aside."""
    places = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            columns = [column[0] for column in cursor.description]
            for row in cursor.fetchall():
                for name, value in zip(columns, row, strict=True):
                    data = bytes(value) if isinstance(value, bytes | memoryview) else str(value).encode()
                    if word.lower().encode() in data.lower():
                        places.add(f"{table}.{name}")
    return places
