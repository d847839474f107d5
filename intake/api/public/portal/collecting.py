"""What a requester may take from their page: the files that were released to them, and our letters."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from intake.casework.cases.models import Case
from intake.casework.identity.models import IdentityStatus
from intake.casework.identity.status import files_must_wait, identity_status
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.models import GONE_OUT, Delivery, Letter
from intake.casework.searches.bundle import ever_released
from intake.casework.searches.models import ClosingKind, ProductionFile, ReleasedFile
from intake.casework.searches.stops import stops_on

_LISTING_FILES = (LetterKind.RE_RELEASE, LetterKind.INSTALMENT, LetterKind.FINAL_RESPONSE)


@dataclass(frozen=True)
class Collection:
    case: Case

    @cached_property
    def files(self) -> list[ReleasedFile]:
        """Those of this case's releases that could still go out today, each once.

        Being marked releasable, proposed for reuse or released on a joined case is not enough.
        """
        if self.waits_for_identity:
            return []
        standing = [file for file, stands in self._ever_released.items() if stands]
        stopped = stops_on([file.checksum for file in standing], self.case)
        free = {(file.name, file.checksum): file for file in standing if file.checksum not in stopped}
        return list(free.values())

    @property
    def has_lost_files(self) -> bool:
        """Some were released and are no longer offered. Their names may be what was wrong with them."""
        offered = {file.checksum for file in self.files}
        return not self.waits_for_identity and any(one.checksum not in offered for one in self._ever_released)

    @cached_property
    def waits_for_identity(self) -> bool:
        """Even the names of the files wait."""
        if files_must_wait(self.case):
            return True
        if identity_status(self.case) == IdentityStatus.VERIFIED:
            return False
        # A production may have been restricted since, or one of its files been added to this case.
        released = ReleasedFile.objects.filter(release__case=self.case, withdrawal=None)
        copies = ProductionFile.objects.filter(checksum__in=released.values("checksum"))
        is_private = Q(production__restricted__icontains='"requester_only"')
        # As at the gate, a file that has also gone to anyone is free.
        return (
            copies.filter(is_private)
            .exclude(checksum__in=copies.exclude(is_private).values("checksum"))
            .exists()
        )

    @property
    def letters(self) -> QuerySet[Letter]:
        """One that says what was found waits too, unless it was emailed: it may be for a checked address."""
        letters = self.case.letters.filter(delivery__in=GONE_OUT).order_by("-pk")
        answers = self.case.closings.filter(kind=ClosingKind.ANSWERED)
        if self.waits_for_identity and (self._ever_released or answers.exists()):
            return letters.exclude(kind__in=_LISTING_FILES, delivery=Delivery.DOCUMENT)
        return letters

    @property
    def recipient(self) -> str:
        """For the list of who received what."""
        case = self.case
        return ", ".join(filter(None, (case.requester_name, case.requester_org, case.requester_email)))

    @cached_property
    def _ever_released(self) -> dict[ReleasedFile, bool]:
        return ever_released(self.case)
