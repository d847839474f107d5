"""What a case would release now, and what stands in the way. Nothing here writes."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from directive.engine.policy import Policy
from directive.engine.reconcile import subtract_across_merges
from directive.engine.scope import Box
from directive.in_force import in_force
from intake.casework.cases.models import Case
from intake.casework.consultations.models import Consultation
from intake.casework.features.models import Feature
from intake.casework.searches import gate
from intake.casework.searches.bundle import Member
from intake.casework.searches.file_names import UniqueNames, public_name
from intake.casework.searches.models import (
    OWN,
    RELEASABLE,
    CaseFile,
    FileStatus,
    ProductionFile,
    ReleasedFile,
    Resend,
    Search,
    SearchState,
    SignOff,
    SignOffState,
    Withholding,
)
from intake.casework.searches.reuse_check import bars_to_sending, days_left_out, priors_to_send
from intake.casework.searches.stops import SHOWN_AS_STOPPED, stops_on
from intake.casework.searches.withholding_index import IndexEntry, index_of
from priors.models import Prior, Production


@dataclass(frozen=True)
class Reuse:
    """An earlier production goes out whole, exactly as it was produced."""

    production: Production
    priors: list[Prior]
    files: list[ProductionFile]
    # What it holds that was not asked for.
    beyond: list[Box]
    is_sent: bool


@dataclass(frozen=True)
class Outgoing:
    case: Case
    policy: Policy

    @cached_property
    def searches(self) -> list[Search]:
        return list(
            self.case.searches.exclude(state=SearchState.CANCELLED).select_related("decision__proposal")
        )

    @cached_property
    def files(self) -> list[CaseFile]:
        """Every file on the case that has not been withdrawn."""
        return list(self.case.files.filter(withdrawal=None))

    @cached_property
    def withholding_index(self) -> list[IndexEntry]:
        return index_of(self.case)

    @cached_property
    def reuses(self) -> list[Reuse]:
        proposal = self.case.decision and self.case.decision.proposal
        productions = Production.objects.filter(pk__in=[prior.production_id for prior in self._priors])
        resends = Resend.objects.filter(release__case=self.case).select_related("production")
        sent = {resend.production_id for resend in resends if not resend.is_stopped}
        return [
            Reuse(
                production,
                [prior for prior in self._priors if prior.production_id == production.pk],
                [file for file in production.files.all() if not file.withdrawal_id],
                subtract_across_merges(
                    [box for prior in production.priors.all() if (box := prior.search().searched)],
                    proposal.demand if proposal else [],
                    self.policy,
                ),
                production.pk in sent,
            )
            for production in productions.prefetch_related("files", "priors").order_by("pk")
        ]

    @property
    def unsent_reuses(self) -> list[Reuse]:
        return [reuse for reuse in self.reuses if not (reuse.is_sent or self._is_held_whole)]

    @cached_property
    def unsent_files(self) -> dict[CaseFile, str]:
        """The case's own releasable files, each with the name that it goes out under."""
        sent = set(ReleasedFile.objects.filter(release__case=self.case).values_list("case_file", flat=True))
        files = (one for one in self.files if one.status in RELEASABLE and one.pk not in sent)
        wanted = {
            file: file.release_name or public_name(file.name, self.case)
            for file in files
            if not (self.is_adrift(file) or self._is_held_whole or file.checksum in self._held_back)
        }
        names = UniqueNames(self.sent_names)
        # A name that was chosen, or is a file's own, is not given up to one that the desk made.
        in_turn = sorted(wanted, key=lambda file: (not file.release_name, wanted[file] != file.name))
        return wanted | {file: names.claim(wanted[file], file.checksum) for file in in_turn}

    @cached_property
    def sent_names(self) -> dict[str, str]:
        """Of the case's own files that have gone out, each with its checksum."""
        sent = ReleasedFile.objects.filter(release__case=self.case, resend=None, withdrawal=None)
        return dict(sent.values_list("name", "checksum"))

    @property
    def unsent_list(self) -> list[tuple[CaseFile, str]]:
        """For a page that shows only the first few, so those with a new name come first."""
        return sorted(self.unsent_files.items(), key=lambda pair: pair[0].name == pair[1])

    @cached_property
    def members(self) -> list[Member]:
        earlier = (
            Member(one.name, one.checksum, one.size) for reuse in self.unsent_reuses for one in reuse.files
        )
        return [*earlier, *(Member(name, one.checksum, one.size) for one, name in self.unsent_files.items())]

    @property
    def is_empty(self) -> bool:
        return not (self.unsent_reuses or self.unsent_files)

    @cached_property
    def stale(self) -> list[str]:
        """Why the decision no longer holds, so that the case must be decided again."""
        return [
            *days_left_out(self.case, self.policy),
            *bars_to_sending(self.case, self._priors, self.policy),
        ]

    @cached_property
    def objections(self) -> list[str]:
        """What the gate has against the files, as far as they have been inspected."""
        checksums = [one.checksum for one in self.members]
        return gate.objections(self.members, stops_on(checksums, self.case, SHOWN_AS_STOPPED))

    @cached_property
    def consultations(self) -> list[Consultation]:
        """Those that keep the case from being answered. What they hold back is left out of an instalment."""
        meant = {file.checksum for file in self.files if file.is_releasable}
        return [
            one
            for one in self.case.consultations.prefetch_related("files")
            if one.is_holding(in_force().today())
            and (
                one.is_pending
                or one.holds_everything
                or any(file.checksum in meant for file in one.files.all())
            )
        ]

    @cached_property
    def sign_off(self) -> SignOff | None:
        """Only the latest counts."""
        return self.case.sign_offs.current().last()

    @cached_property
    def needs_sign_off(self) -> bool:
        if self.is_empty or not Feature.SIGN_OFF.is_on:
            return False
        return not self._contents <= self._contents_of_sign_off(SignOffState.APPROVED)

    @cached_property
    def is_with_signer(self) -> bool:
        """Whether exactly this has been put to a second person, who has yet to answer."""
        return not self.is_empty and self._contents == self._contents_of_sign_off(SignOffState.WAITING)

    @property
    def open_searches(self) -> list[Search]:
        return [one for one in self.searches if one.state in (SearchState.PENDING, SearchState.WAITING)]

    @property
    def done_searches(self) -> list[Search]:
        return [search for search in self.searches if search.state == SearchState.DONE]

    @cached_property
    def to_review(self) -> list[CaseFile]:
        """Left as they are, these could leave a production short of records that were found."""
        return [
            file
            for file in self.files
            if file.status == FileStatus.UNREVIEWED
            or (self.is_adrift(file) and file.status != FileStatus.WORKING)
        ]

    @cached_property
    def searches_with_uploads(self) -> list[Search]:
        """Their custodians sent files by a link that are not on the case, so nobody has reviewed them."""
        return list(self.case.searches.filter(order__files__isnull=False).distinct())

    @cached_property
    def adrift_withholdings(self) -> list[Withholding]:
        """Records with no file, from a search that the case is no longer doing. The index leaves them out."""
        entries = self.case.withholdings.filter(file=None, search__isnull=False)
        return list(entries.exclude(search__state__in=OWN))

    @property
    def next_step(self) -> str:
        """The name of the page where the work is."""
        if self.open_searches:
            return "searches"
        is_bare = any(
            one.found and not (one.location or self.files_of(one) or one.withholdings.exists())
            for one in self.done_searches
        )
        if self.to_review or is_bare or self.consultations or self.searches_with_uploads:
            return "files"
        return "sign_off" if self.needs_sign_off else "closing"

    @property
    def token(self) -> str:
        """Changes whenever the page that asks the officer to release or close would."""
        state = (
            self.case.decision_id,
            [(one.pk, one.state, str(one.recorded_at)) for one in self.searches],
            [(one.pk, one.status, one.search_id) for one in self.files],
            [reuse.production.pk for reuse in self.unsent_reuses],
            self.members,
            [
                (one.search_id, one.description, one.exemptions, one.treatment)
                for one in self.withholding_index
            ],
        )
        return hashlib.sha256(repr(state).encode()).hexdigest()

    def files_of(self, search: Search) -> list[CaseFile]:
        return [file for file in self.files if file.search_id == search.pk]

    def is_adrift(self, file: CaseFile) -> bool:
        """It came from a search that the case is no longer doing."""
        return file.search_id not in (None, *(search.pk for search in self.searches if search.state in OWN))

    @property
    def _contents(self) -> set[object]:
        files = ((one.name, one.checksum) for one in self.members)
        return {*files, *(reuse.production for reuse in self.unsent_reuses)}

    def _contents_of_sign_off(self, state: SignOffState) -> set[object]:
        if not (self.sign_off and self.sign_off.state == state):
            return set()
        return {*self.sign_off.files.values_list("name", "checksum"), *self.sign_off.productions.all()}

    @property
    def _is_held_whole(self) -> bool:
        return any(one.holds_everything for one in self.consultations)

    @cached_property
    def _held_back(self) -> set[str]:
        return {file.checksum for one in self.consultations for file in one.files.all()}

    @cached_property
    def _priors(self) -> list[Prior]:
        return priors_to_send(self.case)
