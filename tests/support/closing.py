"""Take a case from its proposal to closed, through the real actions."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from directive.in_force import in_force
from foia import storage
from intake.casework.searches import outcomes
from intake.casework.searches.actions.closing import ClosingAnswers, close
from intake.casework.searches.actions.files import add_file
from intake.casework.searches.actions.releasing import release
from intake.casework.searches.actions.results import SearchResult, record_result
from intake.casework.searches.bundle import zip_of
from intake.casework.searches.models import FileStatus, SearchState
from intake.casework.searches.outgoing import Outgoing
from priors.models import Prior
from tests.support.cases import confirm_case, proposed_case, quarry_emails


def confirmed(case, actor):
    confirm_case(case, actor)
    return case


def outgoing(case):
    case.refresh_from_db()
    return Outgoing(case, in_force().policy)


def record(search, actor, **changes):
    """Records found, and all of the scope searched."""
    result = SearchResult(
        found=True,
        searched="Mailboxes and the shared drive",
        cutoff=min(search.period.last, in_force().today()),
        narrowed_to="",
        hours=Decimal("1.5"),
    )
    record_result(search, search.token, replace(result, **changes), actor=actor)
    return search


def attach(case, actor, name="records.pdf", content=b"%PDF records", search=None, status=FileStatus.WHOLE):
    return add_file(case, name, storage.keep([content]), search=search, status=status, actor=actor)


def searched(case, actor, files=None, **result):
    """Finish each pending search. `files` maps names to bytes; by default each gets one of its own."""
    for search in case.searches.filter(state=SearchState.PENDING):
        record(search, actor, **result)
        own = (
            {f"{search.custodian}.pdf": f"%PDF found by search {search.pk}".encode()} if search.found else {}
        )
        for name, content in (own if files is None else files).items():
            attach(case, actor, name, content, search)
    return case


def released(case, actor):
    """An instalment of all that is ready."""
    return release(case, outgoing(case).token, actor=actor)


def close_now(case, actor, outcome=None, **answer):
    """Each search gets `outcome`, or else the one that its files point to."""
    ready = outgoing(case)
    chosen = {
        one.pk: outcome or outcomes.likeliest(one, ready.files_of(one), ready.policy)
        for one in ready.done_searches
    }
    return close(
        case,
        ready.token,
        ClosingAnswers(**{"outcomes": chosen, "fit_for_anyone": True} | answer),
        actor=actor,
    )


def closed(case, actor, files=None, **answer):
    """Confirm the case if it is undecided, finish its searches with files, release them and close it."""
    case.refresh_from_db()
    if case.is_undecided:
        confirmed(case, actor)
    close_now(searched(case, actor, files), actor, **answer)
    return case


def priors_of(case):
    return list(Prior.objects.filter(production__origins__closing__case=case).distinct().order_by("pk"))


def zip_bytes(case, number=None):
    return b"".join(zip_of(case, number, actor=None))


def marina_emails(**changes):
    """No prior of the sample office touches these."""
    stated = {"matters": ("sunset-marina",), "topics": ("personnel",), "window_from": date(2025, 1, 1)}
    return quarry_emails(**stated | {"window_to": date(2025, 12, 31)} | changes)


def marina_case(**changes):
    return proposed_case(marina_emails(**changes))
