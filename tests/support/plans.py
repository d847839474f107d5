"""Ask the database how it would run some queries, which unlike their speed does not depend on its size."""

import re

from django.db import connection, transaction


def tables_scanned(job):
    """The tables that the job's queries can only answer by reading from end to end."""
    queries = []

    def remember(execute, sql, parameters, *rest):
        queries.append((sql, parameters))
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(remember):
        job()
    assert queries
    return {table for query in queries if query[0].startswith("SELECT") for table in _scanned(*query)}


@transaction.atomic
def _scanned(sql, parameters):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # A partial index holds only the rows that are wanted.
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'index' AND sql LIKE '% WHERE %'")
            partial = {name for (name,) in cursor.fetchall()}
            cursor.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)
            steps = (step.split() for *_, step in cursor.fetchall())
            return [words[1] for words in steps if partial.isdisjoint(words) and _reads_most(words, sql)]
        # A table as small as a test's is otherwise always scanned, or walked in the order of its key.
        cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_indexscan = off")
        cursor.execute(f"EXPLAIN {sql}", parameters)
        return [scan[1] for (step,) in cursor.fetchall() if (scan := re.search(r"Seq Scan on (\w+)", step))]


def _reads_most(step, sql):
    """Nearly every row leaves an optional key empty, so a search for those that do is a scan too."""
    if step[0] == "SEARCH" and (key := re.fullmatch(r"\((\w+_id)=\?\)", step[-1])):
        column = rf'{step[1]}"?\."{key[1]}"'
        return bool(re.search(f"{column} IS NULL", sql)) and not re.search(
            f"{column} (=|IN)|= \\S*{column}", sql
        )
    return step[0] == "SCAN"
