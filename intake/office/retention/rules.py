"""What erasure does to every table that hangs from a case.

A test holds this against the models: each such table needs a rule, and each column that can hold words
must be named in it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, QuerySet

from intake.api.models import Receipt
from intake.api.public.library.models import LogSummary
from intake.api.public.portal.models import RequesterLink
from intake.casework.arrivals.models import ArrivedFile, InferredRequester
from intake.casework.billing import models as billing
from intake.casework.cases import models as cases
from intake.casework.consultations.models import Consultation, HeldBackFile
from intake.casework.custodians import models as custodians
from intake.casework.identity.models import IdentityCheck
from intake.casework.letters.models import Letter
from intake.casework.mailbox.models import IncomingMail, MailAttachment
from intake.casework.outsiders.models import FormUse
from intake.casework.searches import models as searches
from intake.casework.tracks import models as tracks
from intake.office.imports.models import LogRow, Mention
from intake.office.retention.models import Erasure, LegalHold
from intake.oversight.notifications.models import Notification
from intake.oversight.precedents.models import Entry, NotTheSame, Repeat
from intake.oversight.review.models import Comment, Review, SetAside

ERASED = "[erased]"


@dataclass(frozen=True)
class Rule:
    model: type[Model]
    # The lookup that leads from a row to its case.
    path: str
    # Words become ERASED and a blank stays blank, so that constraints hold and reports count as before.
    marked: Sequence[str] = ()
    replaced: Mapping[str, Any] = field(default_factory=dict)
    # Worked out row by row, in intake.office.retention.rewriting.
    rewritten: Sequence[str] = ()
    # JSON that holds scopes. Their names are erased, or kept, one by one: intake.office.retention.names.
    scopes: Sequence[str] = ()
    # The office's own words and keys, which say nothing of who asked.
    kept: Sequence[str] = ()
    deletes_rows: bool = False

    def rows(self, numbers: Sequence[int]) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{f"{self.path}__in": numbers})

    def apply(self, rows: QuerySet[Any]) -> None:
        if self.deletes_rows:
            rows.delete()
        for column in self.marked:
            rows.exclude(**{column: ""}).update(**{column: ERASED})
        if self.replaced:
            rows.update(**self.replaced)


def _blank(*columns: str) -> dict[str, Any]:
    return dict.fromkeys(columns, "")


_REQUESTER = ("requester_name", "requester_org", "requester_email", "requester_address")

LOG_ROWS = Rule(
    LogRow,
    "case",
    replaced=_blank(
        "reference", "closing_words", "department", "text", "requester", "organisation", "cause", "location"
    )
    | {"flags": [], "doubts": [], "is_flagged": False, "is_erased": True},
    # By its fingerprint, a digest, the same log imported again does not bring the request back.
    kept=["sheet", "fingerprint", "outcome"],
)

MAIL = Rule(
    IncomingMail,
    "case",
    replaced=_blank("reason", "message_id", "sender_name", "sender_address", "subject", "checksum", "text")
    | {"case": None, "letter": None, "is_in_tray": False, "is_erased": True},
    # The message is still on the mail server, and by these digests it is not taken again.
    kept=["fingerprint", "content_digest"],
)

RULES = (
    Rule(
        cases.Case,
        "pk",
        replaced=_blank(*_REQUESTER, "external_reference", "text", "problem") | {"subject": "Erased request"},
        rewritten=["submission_key"],
        kept=["reference", "trace_id", "checked_against", "clock_note", "counted_by"],
    ),
    Rule(cases.Note, "case", marked=["text"]),
    Rule(cases.RequesterAnswer, "case", marked=["text"]),
    Rule(cases.ClockEntry, "case", marked=["reason"], kept=["kind"]),
    Rule(tracks.TrackChange, "case", marked=["reason"]),
    Rule(tracks.SpecialRequest, "case", marked=["grounds"]),
    Rule(tracks.Determination, "request__case", marked=["reason"]),
    Rule(billing.CategoryChoice, "case", kept=["key", "name"]),
    Rule(billing.Invoice, "case", marked=["working", "other_costs_for", "void_reason"], kept=["currency"]),
    Rule(billing.Payment, "case", marked=["note", "void_reason"], kept=["currency"]),
    Rule(IdentityCheck, "case", marked=["note"]),
    Rule(cases.StoredReading, "case", scopes=["content", "other_content"], kept=["reader"]),
    Rule(cases.LanguageModelCall, "case", marked=["error"], replaced=_blank("key", "reply"), kept=["model"]),
    Rule(cases.Proposal, "case", scopes=["line", "strips"], kept=["route", "disposition", "contests"]),
    # A snapshot is of a prior, so it is rewritten with the case that made the prior.
    Rule(cases.MatchedPrior, "proposal__case", kept=["reference", "bars"]),
    Rule(cases.WatchedPart, "case", deletes_rows=True),
    Rule(
        cases.Decision,
        "case",
        marked=["reason"],
        scopes=["residual"],
        kept=["disposition", "referred_to", "waits_because"],
    ),
    Rule(cases.Basis, "decision__case"),
    Rule(cases.Verdict, "decision__case", marked=["comment"]),
    Rule(Review, "decision__case"),
    Rule(Comment, "decision__case", marked=["text"]),
    Rule(SetAside, "decision__case", marked=["reason"]),
    Rule(ArrivedFile, "case", deletes_rows=True),
    Rule(InferredRequester, "case", deletes_rows=True),
    Rule(RequesterLink, "case", deletes_rows=True),
    Rule(FormUse, "case", kept=["visit"]),
    Rule(MailAttachment, "mail__case", deletes_rows=True),
    MAIL,
    Rule(LogSummary, "case", deletes_rows=True),
    Rule(Receipt, "case", deletes_rows=True),
    Rule(
        Entry,
        "case",
        rewritten=[
            *("words", "wording", "embedded", "vector", "requester", "email"),
            *("request_terms", "request_vector", "request_text"),
        ],
        kept=["outcome"],
    ),
    Rule(Repeat, "case", deletes_rows=True),
    Rule(NotTheSame, "case"),
    LOG_ROWS,
    Rule(Mention, "row__case", deletes_rows=True),
    Rule(
        Letter,
        "case",
        marked=["addressee", "subject", "body", "delivery_note"],
        replaced={"email": "", "key": None, "details": {}},
        kept=["letterhead", "dateline", "enclosures", "clock_event", "message_id"],
    ),
    Rule(
        searches.Search,
        "case",
        marked=["searched", "narrowed_to"],
        replaced={"limits": []},
        scopes=["scope"],
        kept=["custodian", "confirmed", "location"],
    ),
    Rule(
        custodians.SearchOrder,
        "search__case",
        marked=["words", "delivery_note"],
        replaced=_blank("search_token"),
        kept=["recipients", "site"],
    ),
    Rule(custodians.OrderMessage, "order__search__case", marked=["name", "text", "narrowed_to"]),
    Rule(custodians.OrderFile, "order__search__case", deletes_rows=True),
    Rule(custodians.OrderLink, "order__search__case", deletes_rows=True),
    Rule(Notification, "case", deletes_rows=True),
    Rule(searches.SearchMatter, "search__case", kept=["key"]),
    Rule(searches.CaseFile, "case", replaced=_blank("release_name"), rewritten=["name", "checksum"]),
    Rule(searches.Release, "case", marked=["recipient"]),
    Rule(searches.Disclosure, "case", marked=["recipient"]),
    Rule(searches.DisclosedFile, "disclosure__case", kept=["checksum"]),
    Rule(searches.Clearance, "case", kept=["checksum", "stop"]),
    Rule(searches.Resend, "release__case", kept=["restricted"]),
    # A requester's name in a file's name, or in a location, is found by intake.office.retention.leftovers.
    Rule(searches.ReleasedFile, "release__case", kept=["name", "checksum"]),
    Rule(searches.Closing, "case", marked=["note", "explanation", "address"], kept=["outcome", "exemptions"]),
    Rule(searches.Withholding, "case", marked=["description"], kept=["exemptions"]),
    Rule(searches.Origin, "closing__case", replaced=_blank("digest"), kept=["restricted"]),
    Rule(searches.Reopening, "closing__case", marked=["reason"]),
    Rule(searches.Appeal, "case", marked=["grounds", "extension_reason", "reasons"], kept=["reference"]),
    Rule(searches.SignOff, "case", marked=["note", "comment"]),
    Rule(searches.SignOffFile, "sign_off__case", deletes_rows=True),
    Rule(Consultation, "case", marked=["party", "question", "answer"]),
    # By its checksum, an objection still stops the same file on other cases.
    Rule(HeldBackFile, "consultation__case", marked=["name"], kept=["checksum"]),
    Rule(LegalHold, "case", marked=["reason", "lifted_because"]),
    Rule(Erasure, "case"),
)
