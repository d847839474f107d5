"""Custodians who answer by a link. Nothing is mailed: each link is made as if to be copied."""

from datetime import timedelta
from decimal import Decimal

from directive.in_force import in_force
from foia import storage
from intake.casework.cases.actions.opening import assign
from intake.casework.custodians.actions import accepting, answering, ordering
from intake.casework.custodians.actions.contacts import set_contacts
from intake.casework.custodians.models import Contact, OrderLink, SearchOrder
from intake.casework.custodians.words import standard_words
from intake.casework.searches.actions.results import SearchResult
from intake.office.demo.stage import Stage, step


@step()
def add_contact(stage: Stage, custodian: str, name: str, email: str) -> None:
    set_contacts(custodian, [Contact(name=name, email=email)], actor=stage.admin)


@step()
def hand_to_officer(stage: Stage) -> None:
    assign(stage.case, stage.officer, actor=stage.supervisor)


@step()
def order_searches(stage: Stage, days_allowed: int) -> None:
    for search in stage.case.searches.all():
        words, due_on = standard_words(search, in_force().policy), stage.today + timedelta(days_allowed)
        draft = ordering.OrderDraft(words=words, due_on=due_on)
        order, _ = ordering.place_order(search, ordering.version_of(search), draft, actor=stage.officer)
        ordering.link_to_copy(order, actor=stage.officer)


@step(days=1)
def custodian_asks(stage: Stage, custodian: str, name: str, question: str) -> None:
    answering.ask(_link(stage, custodian), name, question)


@step()
def reply_to_custodian(stage: Stage, custodian: str, text: str) -> None:
    order = _order(stage, custodian)
    ordering.write_to_custodian(order, order.version, text, order.due_on, actor=stage.officer)


@step(days=2)
def custodian_answers(stage: Stage, custodian: str, name: str, searched: str, file_name: str) -> None:
    link = _link(stage, custodian)
    content = f"A sample record, standing for what {custodian} uploaded for {stage.case}.\n"
    answering.add_files(link, [(file_name, storage.keep([content.encode()]))])
    given = answering.CustodianAnswer(
        name=name, found=True, text=searched, cutoff=stage.today, pages=18, hours=Decimal("1.5")
    )
    answering.answer(link, given)


@step(days=1)
def accept_custodians_answer(stage: Stage, custodian: str) -> None:
    order = _order(stage, custodian)
    given = order.answer
    assert given is not None
    assert given.cutoff is not None
    result = SearchResult(
        found=True,
        searched=given.text,
        cutoff=given.cutoff,
        narrowed_to="",
        pages=given.pages,
        hours=given.hours,
    )
    accepting.accept_answer(order, accepting.version_to_accept(order), result, actor=stage.officer)


def _order(stage: Stage, custodian: str) -> SearchOrder:
    return SearchOrder.objects.get(search__case=stage.case, search__custodian=custodian)


def _link(stage: Stage, custodian: str) -> OrderLink:
    return _order(stage, custodian).links.latest("pk")
