"""A proposal or a decision in plain words."""

from collections.abc import Sequence

from directive import wording
from directive.engine import days
from directive.engine.names import as_written
from directive.engine.policy import Policy
from directive.engine.scope import Box
from intake.triage.assessment import ProposalJson

ROUTE_NAMES = {"clarify": "Needs a person", "refer": "Held elsewhere"}


def headline(route: str, disposition: str | None) -> str:
    return wording.DISPOSITION_NAMES[disposition] if disposition else ROUTE_NAMES[route]


def search_sentence(residual: Sequence[Box], policy: Policy, *, is_as_written: bool = False) -> str:
    if not residual:
        return "No new search is needed."
    custodians = {key for box in residual for key in box.cells.custodians}
    who = wording.terms(policy, "custodians", custodians, most=2)
    if is_as_written:
        return f"Search {who}, going by the requester's words."
    periods = days.join(box.window for box in residual)
    if all(box.cells.documents and box.window.first <= policy.records_begin for box in residual):
        numbers = as_written({name for box in residual for name in box.cells.documents})
        return f"Search {who} for {wording.listed(numbers, most=3)}."
    if len(residual) == 1:
        return f"Search {who} for {wording.period(periods[0])}."
    span = days.Window(periods[0].first, periods[-1].last)
    return f"Search {who} for what is left of {wording.period(span)}, in {len(residual):,} parts."


def what_to_do(line: ProposalJson, policy: Policy) -> str:
    if line["route"] != "propose":
        return str(line["reason"])
    priors = wording.listed(line["matched_priors"], most=5)
    search = search_sentence([Box.from_json(box) for box in line["residual"]], policy)
    if line["disposition"] == "DISTINCT":
        return search
    if line["disposition"] == "NO_REUSE_PRIOR":
        return f"{priors} cannot be sent again. {search}"
    return f"Send {priors} again. {search}"


def proposal_sentence(line: ProposalJson, policy: Policy) -> str:
    return f"{headline(line['route'], line['disposition'])}. {what_to_do(line, policy)}"
