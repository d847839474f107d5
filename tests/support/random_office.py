"""An office that makes moves at random, and keeps its own account of them in plain sets of cell-days."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from itertools import product
from random import Random

import pytest
from django.db.models import Q

from directive.engine.scope import AXES, Item
from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.api.public.library.actions import approve_summary
from intake.casework.appeals.actions import appeal_case, end_appeal
from intake.casework.billing.actions import record_payment
from intake.casework.cases.actions.proposing import refresh_proposal
from intake.casework.cases.models import Case, Kind
from intake.casework.cases.moves import Move, allows
from intake.casework.consultations.actions import end_consultation
from intake.casework.consultations.models import ConsultationResult
from intake.casework.decisions.actions import ask_requester, record_answer, refer, send_back, uphold
from intake.casework.decisions.as_written import search_as_written
from intake.casework.identity.actions import record_check
from intake.casework.identity.models import IdentityStatus
from intake.casework.searches.actions.closing import close_as_withdrawn, close_without_search
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.waiting import stop_waiting, use_log, wait_for
from intake.casework.searches.actions.withdrawing import recall
from intake.casework.searches.models import (
    SUCCESSFUL,
    AppealResult,
    ClosingKind,
    FileStatus,
    Origin,
    ReleasedFile,
    Search,
    SearchState,
)
from intake.casework.searches.overlaps import cover, overlaps
from intake.casework.tracks.actions import set_track
from intake.casework.tracks.models import Track
from intake.office.retention.actions import erase
from intake.office.retention.eligibility import erasable, why_not
from intake.office.retention.holds import lift_hold, place_hold
from intake.oversight.asked_before.answering import OfficersWord, answer_from, offer_of
from intake.oversight.asked_before.joining import (
    leader_and_follower,
    why_not_together,
    work_separately,
    work_together,
)
from intake.oversight.asked_before.offer import priors_behind
from intake.oversight.review.actions import may_set_aside, set_aside
from tests.support.before_release import consulted, sign_off_on, signed_off
from tests.support.cases import override_case, proposed_case
from tests.support.closing import attach, close_now, confirmed, outgoing, record, released

FIRST_DAY, DAYS = date(2025, 1, 1), 12
VALUES = (
    ("sunset-marina",),
    ("personnel",),
    ("Enforcement Division", "Permitting Office"),
    ("email", "memo"),
)


def cell_days(*scopes):
    """Of boxes as JSON."""
    return {
        (*cell, day)
        for box in scopes
        for cell in product(
            *(set(box[axis]) & set(values) for axis, values in zip(AXES, VALUES, strict=True))
        )
        for day in (FIRST_DAY + timedelta(number) for number in range(DAYS))
        if box["window_from"] <= str(day) <= box["window_to"]
    }


@dataclass(eq=False)
class Searched:
    """What the test knows of one search, without asking the log."""

    case: int
    cell_days: set
    checksum: str
    kind: str
    falls_short: bool
    is_closed: bool = False
    is_private: bool = False
    is_recalled: bool = False
    appeals: set = field(default_factory=set)

    @property
    def is_barred(self):
        """By something that no officer's word lifts."""
        is_released = self.kind not in ("nothing", "withheld")
        return (
            not (is_released and self.is_closed) or self.is_private or self.is_recalled or bool(self.appeals)
        )

    @property
    def is_reusable(self):
        return not self.is_barred and self.kind != "narrowed"


@dataclass
class RandomOffice:
    """Each move returns the case that it was made on, or None if no case was ready for it."""

    random: Random
    officer: object
    supervisor: object
    admin: object
    let_a_month_pass: object
    searched: dict = field(default_factory=dict)
    seen: Counter = field(default_factory=Counter)
    # Cases with a consultation that holds back their whole release, and cases under a legal hold.
    consulting: set = field(default_factory=set)
    held: set = field(default_factory=set)

    def reusable(self):
        return set().union(*(one.cell_days for one in self.searched.values() if one.is_reusable))

    def any_of(self, options):
        options = list(options)
        return self.random.choice(options) if options else None

    def pick(self, move=None, condition=bool):
        cases = Case.objects.select_related("proposal", "decision", "erasure").order_by("pk")
        return self.any_of(case for case in cases if (not move or allows(case, move)) and condition(case))

    def live_searches(self, state):
        return Search.objects.filter(state=state, case__state="decided").order_by("pk")

    def sources(self, case):
        """The searches whose files or outcome a case's answer holds."""
        productions = [prior.production for prior in priors_behind(case, in_force().policy)]
        return [self.searched[one.origins.last().search_id] for one in productions]

    def arrive(self):
        def item():
            first = self.random.randrange(DAYS - 1)
            days = first, min(first + self.random.randint(1, 5), DAYS - 1)
            keys = (
                tuple(self.random.sample(values, self.random.randint(1, len(values)))) for values in VALUES
            )
            return Item(*keys, *(FIRST_DAY + timedelta(day) for day in days))

        return proposed_case(*(item() for _ in range(self.random.randint(1, 2))))

    def confirm(self):
        refresh_proposal(case := self.pick(Move.CONFIRM) or self.arrive())
        if confirmed(case, self.officer).state == "decided":
            assigned = [cell_days(*one.scope) for one in case.searches.exclude(state=SearchState.CANCELLED)]
            assert set().union(*assigned) == cell_days(*case.proposal.items) - self.reusable()
        self.seen[case.decision.disposition] += 1
        return case

    def override(self):
        if case := self.pick(Move.OVERRIDE):
            refresh_proposal(case)
            if case.proposal.disposition != "DISTINCT":
                return override_case(case, self.officer).case
        return None

    def search_as_written(self):
        case = self.pick(Move.SEARCH_AS_WRITTEN) or self.arrive()
        return search_as_written(case, VALUES[2][:1], actor=self.officer).case

    def answer_from(self):
        if not (earlier := self.pick(Move.REOPEN, self.sources)):
            return None
        refresh_proposal(case := self.pick(Move.ANSWER_FROM) or self.arrive())
        fit, sources = self.random.random() < 0.85, self.sources(earlier)
        word = OfficersWord(
            whole=self.random.random() < 0.5, fit_for_anyone=fit, left="Memos", custodians=VALUES[2][:1]
        )
        decision = answer_from(case, earlier, offer_of(case, earlier).token, word, actor=self.officer)
        for one in sources:
            one.is_private |= not fit
        assert decision.waits_because or not any(one.is_barred for one in sources)
        return case

    def work_together(self):
        case = self.pick(Move.JOIN) or self.arrive()
        if other := self.pick(condition=lambda other: not why_not_together(case, other, self.officer)):
            return work_together(case, other, leader_and_follower(case, other)[0].pk, actor=self.officer).case
        return None

    def work_separately(self):
        if case := self.pick(Move.LEAVE):
            work_separately(case, actor=self.officer)
        return case

    def ask(self):
        if case := self.pick(Move.ASK):
            ask_requester(case, "Which?", in_force().today(), actor=self.officer)
        return case

    def record_answer(self):
        if case := self.pick(Move.RECORD_ANSWER):
            record_answer(case, "These.", in_force().today(), actor=self.officer)
        return case

    def refer(self):
        if case := self.pick(Move.REFER):
            refer(case, "The county", "", actor=self.officer)
        return case

    def uphold(self):
        if case := self.pick(Move.UPHOLD):
            try:
                uphold(case.decision, "", actor=self.supervisor)
            except RefusedError as refusal:
                send_back(case.decision, str(refusal), actor=self.supervisor)
        return case

    def send_back(self):
        def is_unreviewed(case):
            return case.decision and case.decision.disposition and not hasattr(case.decision, "verdict")

        if case := self.pick(condition=is_unreviewed):
            send_back(case.decision, "Look again.", actor=self.supervisor)
        return case

    def supersede(self):
        if case := self.pick(condition=lambda case: may_set_aside(case, self.supervisor)):
            set_aside(case.decision, "Think again.", actor=self.supervisor)
            self._reopened(case)
        return case

    def wait(self):
        if not (search := self._half_shared()):
            return None
        if overlap := self.any_of(one for one in overlaps(search) if not one.bar_to_waiting):
            return wait_for(search, overlap.other, actor=self.officer).case
        return None

    def stop_waiting(self):
        if search := self.any_of(self.live_searches(SearchState.WAITING)):
            stop_waiting(search, actor=self.officer)
        return search and search.case

    def use_log(self):
        if not (search := self._half_shared()):
            return None
        self.close(Case.objects.order_by("pk").last())
        if (found := cover(search, in_force().policy)).priors:
            self.seen["partial cover"] += bool(found.left)
            use_log(search, actor=self.officer)
        return search.case

    def release(self):
        if case := self.pick(Move.RELEASE, lambda case: not outgoing(case).is_empty):
            self._send(case, lambda: released(case, self.officer))
        return case

    def close(self, only=None):
        def is_ready(case):
            return only in (None, case) and not case.searches.filter(state=SearchState.WAITING)

        case = self.pick(Move.CLOSE, is_ready)
        if not case:
            return None
        for search in case.searches.filter(state=SearchState.PENDING):
            self._search(search)
        # Always the same for one case, however often it is closed.
        fit = case.number % 7 != 0
        if self._send(
            case, lambda: close_now(case, self.officer, fit_for_anyone=fit, exemptions=["Privacy"])
        ):
            for search in case.searches.filter(state=SearchState.DONE):
                one = self.searched[search.pk]
                one.is_closed, one.is_private = True, one.is_private or not fit
                one.appeals |= set(case.appeals.filter(result=AppealResult.PENDING))
        return case

    def withdraw(self):
        """Or the same move by the office: a closing without a search."""
        case = self.pick(Move.CLOSE_UNANSWERED)
        if case and case.number % 2:
            close_as_withdrawn(case, "", actor=self.officer)
        elif case:
            close_without_search(case, ClosingKind.FEES_UNPAID, actor=self.officer)
        return case

    def reopen(self):
        if case := self.pick(Move.REOPEN):
            reopen(case, "A mistake", actor=self.officer)
            self._reopened(case)
        return case

    def recall(self):
        """By choice a production that a case is about to send, which then tries to."""
        waiting = self.pick(Move.CLOSE, lambda case: case.decision.reused)
        about_to_go = Q(production__priors__in=waiting.decision.reused) if waiting else Q()
        origins = Origin.objects.filter(about_to_go, closing__case__state="closed", closing__reopening=None)
        if not (
            origin := self.any_of(one for one in origins if not self.searched[one.search_id].is_recalled)
        ):
            return None
        recall(origin.production, "A mistake", actor=self.officer)
        self.searched[origin.search_id].is_recalled = True
        return (waiting and self.close(waiting)) or origin.closing.case

    def appeal(self):
        def is_answered(case):
            return case.closings.exclude(outcome="") and not case.appeals.filter(result=AppealResult.PENDING)

        if case := self.pick(Move.APPEAL, is_answered):
            appeal = appeal_case(case, in_force().today(), "Too little", actor=self.officer)
            own = Search.objects.filter(origins__closing__case=case)
            resent = Search.objects.filter(origins__production__resends__release__case=case)
            for search in (*own, *resent):
                self.searched[search.pk].appeals.add(appeal)
        return case

    def end_appeal(self):
        if case := self.pick(condition=lambda case: case.appeals.filter(result=AppealResult.PENDING)):
            appeal = case.appeals.get(result=AppealResult.PENDING)
            result = self.random.choice(list(AppealResult)[1:])
            end_appeal(appeal, result, in_force().today(), actor=self.officer)
            for one in self.searched.values() if result not in SUCCESSFUL else ():
                one.appeals.discard(appeal)
            if result in SUCCESSFUL:
                assert Case.objects.get(pk=case.pk).is_open
                self._reopened(case)
        return case

    def consult(self):
        """By choice on a case that has something to send, which then tries to."""
        ready = self.pick(Move.RELEASE, lambda case: not outgoing(case).is_empty)
        if case := ready or self.pick(Move.CONSULT, lambda case: case.pk not in self.consulting):
            consulted(case, self.officer, holds_everything=True)
            self.consulting.add(case.pk)
        if ready:
            with pytest.raises(RefusedError):
                released(ready, self.officer)
        return case

    def end_consultation(self):
        if case := self.pick(condition=lambda case: case.pk in self.consulting and not case.is_erased):
            pending = case.consultations.get(result=ConsultationResult.PENDING)
            end_consultation(pending, ConsultationResult.NO_OBJECTION, in_force().today(), actor=self.officer)
            self.consulting.remove(case.pk)
        return case

    def sign_off(self):
        """The office asks for one for the length of this move."""
        if not (case := self.pick(Move.SIGN_OFF, lambda case: not outgoing(case).stale)):
            return None
        for search in case.searches.filter(state=SearchState.PENDING):
            self._search(search)
        with sign_off_on():
            if not outgoing(case).needs_sign_off:
                return None
            with pytest.raises(RefusedError):
                released(case, self.officer)
            signed_off(case, self.officer, self.supervisor)
            self.seen["signed and sent"] += self._send(case, lambda: released(case, self.officer))
        return case

    def expedite(self):
        if case := self.pick(Move.CHANGE_TRACK):
            set_track(case, Track.EXPEDITED, actor=self.officer)
        return case

    def pay(self):
        if case := self.pick(Move.CHANGE_FEES):
            record_payment(case, Decimal(5), in_force().today(), actor=self.officer)
        return case

    def verify(self):
        if case := self.pick(Move.CHECK_IDENTITY):
            record_check(case, IdentityStatus.VERIFIED, in_force().today(), "Known", actor=self.officer)
        return case

    def summarise(self):
        if case := self.pick(Move.SUMMARISE):
            approve_summary(case, "Emails about a site", actor=self.officer)
        return case

    def hold(self):
        if case := self.pick(Move.LEGAL_HOLD, lambda case: case.pk not in self.held):
            place_hold(case, "A lawsuit", actor=self.officer)
            self.held.add(case.pk)
        return case

    def lift_hold(self):
        if case := self.pick(condition=lambda case: case.pk in self.held):
            lift_hold(case.legal_holds.get(lifted_at=None), "Settled", actor=self.supervisor)
            self.held.remove(case.pk)
        return case

    def erase(self):
        self.let_a_month_pass()
        assert self.held.isdisjoint(case.pk for case in erasable(in_force()))
        if case := self.pick(condition=lambda case: not case.is_open and not why_not(case, in_force())):
            erase([case], actor=self.admin)
        return case

    def _half_shared(self):
        """A search to do, once another case has come to search its first two days as well."""
        pending = self.live_searches(SearchState.PENDING).filter(decision__kind=Kind.CONFIRM)
        if search := self.any_of(pending):
            box = search.boxes[0]
            item = Item(
                *map(tuple, box.cells.sorted_keys()), box.window.first, box.window.first + timedelta(1)
            )
            confirmed(proposed_case(item), self.officer)
        return search

    def _reopened(self, case):
        for one in self.searched.values():
            one.is_closed &= one.case != case.pk

    def _search(self, search):
        kind = self.random.choice(["whole"] * 5 + ["short", "short", "narrowed", "nothing", "withheld"])
        if search.decision.is_as_written:
            kind = "narrowed"
        cutoff = search.period.first if kind == "short" else search.period.last
        record(
            search,
            self.officer,
            found=kind != "nothing",
            cutoff=cutoff,
            narrowed_to="a" * (kind == "narrowed"),
        )
        status = {"withheld": FileStatus.WITHHELD, "nothing": FileStatus.WORKING}.get(kind, FileStatus.WHOLE)
        file = attach(
            search.case, self.officer, f"found {search.pk}.txt", b"Search %d" % search.pk, search, status
        )
        reached = {one for one in cell_days(*search.scope) if one[-1] <= cutoff}
        self.searched[search.pk] = Searched(
            search.case_id, reached, file.checksum, kind, cutoff < search.period.last
        )

    def _send(self, case, action):
        """Whether it went. Nothing barred may, unless a supervisor knew, and nothing recalled ever."""
        before = set(ReleasedFile.objects.filter(release__case=case))
        try:
            action()
        except RefusedError:
            self.seen["stopped at release"] += 1
            close_as_withdrawn(case, "", actor=self.officer)
            return False
        assert case.pk not in self.consulting
        by_checksum = {one.checksum: one for one in self.searched.values()}
        for file in set(ReleasedFile.objects.filter(release__case=case, resend__isnull=False)) - before:
            source, decision = by_checksum[file.checksum], case.decision
            on_their_word = decision.kind == Kind.FROM_PRIOR and (
                decision.waits_because or not source.is_barred
            )
            assert source.is_reusable or on_their_word
            self.seen["sent again"] += 1
        return True
