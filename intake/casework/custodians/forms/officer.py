"""The officer's forms: placing an order, writing to its custodian and accepting the answer."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings

from directive.engine.policy import Policy
from directive.in_force import InForce
from directive.wording import listed
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.custodians import schedule
from intake.casework.custodians.actions.accepting import CHANGED, version_to_accept
from intake.casework.custodians.actions.contacts import contacts_by_custodian
from intake.casework.custodians.actions.ordering import OrderDraft, version_of
from intake.casework.custodians.forms.contacts import ContactsField
from intake.casework.custodians.models import ANSWERS, MessageKind, OrderMessage, SearchOrder
from intake.casework.custodians.words import requester_named_in, standard_words
from intake.casework.letters.plain_text import one_line
from intake.casework.searches import scopes
from intake.casework.searches.forms.result import ResultForm, as_answer
from intake.casework.searches.models import FileStatus, Search


class ToCustodianForm(forms.Form):
    """The custodian is shown `text`. If it names the requester, the officer must say that this is meant."""

    shown = forms.CharField(widget=forms.HiddenInput)
    due_on = DateField(label="The custodian's due date")
    may_name_requester = forms.BooleanField(
        label="The custodian needs this name in order to search", required=False
    )

    def __init__(self, data: Any, search: Search, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        text = self.data.get("text", "") if self.is_bound else initial.get("text", "")
        self.requester_named = requester_named_in(text, search.case)

    def renew_version(self) -> None:
        """For a page that shows a refusal, and with it the order as it now stands."""
        self.data = {**dict(self.data.items()), "shown": self.initial["shown"]}


class OrderForm(ToCustodianForm):
    text = forms.CharField(
        label="What the custodian will read",
        help_text="Take out anything that says who is asking. A line that starts with > is a quotation.",
        widget=lines(14),
    )
    recipients = ContactsField(label="Mail it to", help_text="One address on each line.")

    def __init__(self, data: Any, search: Search, office: InForce) -> None:
        earlier = SearchOrder.objects.filter(search=search).first()
        initial: dict[str, Any] = {
            "shown": version_of(search),
            "text": standard_words(search, office.policy),
            "due_on": schedule.suggested_due_date(search.case, office),
            "recipients": "\n".join(_usual_recipients(search, office.policy)),
        }
        if earlier and earlier.is_edited and not earlier.is_outdated:
            initial["text"] = earlier.words  # What the officer took out must not come back unnoticed.
        if earlier and earlier.due_on >= office.today():
            initial["due_on"] = earlier.due_on
        super().__init__(data, search, initial)
        self.by_mail = "mail" in self.data

    def clean(self) -> None:
        if self.by_mail and not settings.EMAIL_HOST:
            self.add_error(None, "No mail server is set up. Make a link to copy instead.")
        elif self.by_mail and self.cleaned_data.get("recipients") == []:
            self.add_error("recipients", "Give an address, or make a link to copy instead.")

    def draft(self, site: str) -> OrderDraft:
        values = self.cleaned_data
        return OrderDraft(
            words=values["text"],
            due_on=values["due_on"],
            recipients=[one.email for one in values["recipients"]] if self.by_mail else [],
            site=site,
            may_name_requester=values["may_name_requester"],
        )


def _usual_recipients(search: Search, policy: Policy) -> list[str]:
    """The custodian's contacts or, if it has none, those that its last order went to."""
    custodian = policy.successor("custodians", search.custodian)
    if contacts := contacts_by_custodian(policy).get(custodian):
        return list(map(str, contacts))
    mailed = SearchOrder.objects.filter(search__custodian=custodian, is_revoked=False).exclude(mailed_on=None)
    return mailed.order_by("sent_at").values_list("recipients", flat=True).last() or []


class MessageForm(ToCustodianForm):
    text = forms.CharField(label="Message to the custodian", widget=lines(3), max_length=LONGEST_REASON)

    def __init__(self, data: Any, order: SearchOrder) -> None:
        super().__init__(data, order.search, {"shown": order.version, "due_on": order.due_on})


class AcceptForm(ResultForm):
    """The result, filled in from the custodian's answer. A stale page is filled in again."""

    # The answer that filled the page in, by which the officer's corrections are told from its values.
    filled_from = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: Any, files: Any, *, order: SearchOrder, answer: OrderMessage, office: InForce
    ) -> None:
        super().__init__(data, files, search=order.search, office=office)
        self.order = order
        unfilled = self.initial
        self.initial = {
            **unfilled,
            **_result_of(answer),
            "shown": version_to_accept(order),
            "filled_from": answer.pk,
        }
        self.fields["uploads"].label = "More files"
        self.fields["status"].label = "Review of the files"
        self.why_ask = "" if self.initial["is_whole"] else _why_ask(order, answer, office.policy)
        if not (self.initial["is_whole"] or self.why_ask):
            self.initial["is_whole"] = "yes"
        self.is_stale = self.is_bound and self.data.get("shown") != self.initial["shown"]
        if self.is_stale:
            answers = {str(one.pk): one for one in order.messages.filter(kind__in=ANSWERS)}
            seen = answers.get(str(self.data.get("filled_from")))
            self.corrections = self._corrections({**unfilled, **_result_of(seen)}) if seen else {}
            # The files' review starts again too, as it would cover files that the officer has not seen.
            values = {**self.initial, "status": FileStatus.UNREVIEWED, "unpack": self.data.get("unpack")}
            afresh = {name: str(value) for name, value in values.items() if value is not None}
            self.data = afresh | self.corrections

    def _corrections(self, filled: Mapping[str, Any]) -> dict[str, str]:
        """A "yes, all of it" is not among them: it was said of the earlier answer."""
        names = ["found", "searched", "cutoff", "pages", "hours", "location"]
        if self.data.get("is_whole") not in ("yes", "complete"):
            names += ["is_whole", "narrowed_to"]
        corrections: dict[str, str] = {}
        for name in names:
            if name in self.fields and name in self.data:
                was, typed = filled.get(name), str(self.data[name])
                # A browser rewrites line breaks.
                if self.fields[name].has_changed(
                    one_line(was) if isinstance(was, str) else was, one_line(typed)
                ):
                    corrections[name] = typed
        return corrections

    def clean(self) -> None:
        super().clean()
        if self.is_stale:
            kept = [f"“{self[name].label}”" for name in self.corrections]
            self.add_error(
                None, CHANGED + (f" What you entered is kept in {listed(kept, 8)}." if kept else "")
            )

    @property
    def has_files(self) -> bool:
        return super().has_files or self.order.files.exists()


def _result_of(answer: OrderMessage) -> dict[str, Any]:
    if answer.kind == MessageKind.NOT_OURS:
        # Narrowed, as nobody looked: it must not answer a later request by itself.
        return {
            "found": "no",
            "searched": f"Nothing, as the custodian says that it does not hold these records: {answer.text}",
            "is_whole": "no",
            "narrowed_to": "Not searched: the custodian says that it does not hold these records",
        }
    return {name: getattr(answer, name) for name in ("cutoff", "pages", "hours")} | {
        "narrowed_to": one_line(answer.narrowed_to),
        "found": as_answer(answer.found),
        "searched": answer.text,
        "is_whole": "no" if answer.narrowed_to else "",
    }


def _why_ask(order: SearchOrder, answer: OrderMessage, policy: Policy) -> str:
    """Why the custodian's "all of it" is not enough to let later requests be answered from this search."""
    search = order.search
    if order.is_outdated:
        return "the search has changed since the order went out"
    if order.is_edited or order.messages.filter(kind=MessageKind.FROM_OFFICE).exists():
        return "the order was reworded or discussed, which may have narrowed it"
    if scopes.assumptions(search, policy) or scopes.loose_words(search):
        return "the scope below has values that the desk assumed, and that were not in the order"
    if answer.is_finished and scopes.may_be_whole_record(search):
        return "only you can enter a record as whole and finished"
    return ""
