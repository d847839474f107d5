"""The prior log as rows with scope columns, which an import takes back as they are."""

from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef

from directive.engine.policy import Policy
from directive.engine.scope import NAME_LISTS
from priors.logs import SCOPE_COLUMNS
from priors.models import Prior


def exported_rows() -> Iterator[Sequence[object]]:
    yield SCOPE_COLUMNS
    others = Prior.objects.filter(production=OuterRef("production")).exclude(pk=OuterRef("pk"))
    priors = Prior.objects.select_related("production").annotate(is_ragged=Exists(others))
    for prior in priors.order_by("pk").iterator(2000):
        entry = prior.entry()
        entry.production = f"production {prior.production_id}" if prior.is_ragged else ""
        for kind in NAME_LISTS:
            # A semicolon would part one name into two alternatives. Names are equal whatever their marks.
            setattr(entry, kind, [name.replace(";", ",") for name in getattr(entry, kind)])
        yield [getattr(entry, column) for column in SCOPE_COLUMNS]


def template_rows(policy: Policy) -> list[Sequence[object]]:
    """The columns, under lines that say how to fill them. An import skips those as titles."""
    notes = [
        "One row for each search. Separate several values with semicolons. Write dates as 2025-03-31.",
        "Give any site or company under matters. For every topic, custodian or record type, write: all",
        "Fill in documents, people or keywords only if the search was limited to them",
        "Under complete, write yes if its documents are the whole and finished record",
        *(
            f"{heading} may be: {'; '.join(term.label for term in terms)}"
            for heading, terms in (
                ("topics", policy.in_use["topics"]),
                ("custodians", policy.in_use["custodians"]),
                ("record_types", policy.in_use["record_types"]),
            )
        ),
        f"status may be: {'; '.join(policy.release_status)}",
    ]
    return [*([note] for note in notes), SCOPE_COLUMNS]
