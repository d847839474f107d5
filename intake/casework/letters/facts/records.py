"""The records that a letter goes with: their files, what is withheld from them, and what stops them."""

from dataclasses import dataclass
from functools import cached_property

from directive import wording
from directive.engine.outcomes import Meaning
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.letters.facts.occasion import Facts, Occasion
from intake.casework.letters.plain_text import bulleted, one_line
from intake.casework.searches import gate
from intake.casework.searches.bundle import ever_released
from intake.casework.searches.models import Closing, FileStatus, Origin, ReleasedFile, Resend
from intake.casework.searches.stops import is_recalled_whole, stops_on
from priors.models import Production

# Mail servers commonly refuse a message over 25 MB, and encoding adds a third.
MOST_ENCLOSED_BYTES = 15_000_000
MOST_FILES_NAMED = 100


def standing_closing(case: Case) -> Closing | None:
    return Closing.objects.standing().filter(case=case).last()


def references(production: Production) -> str:
    return wording.listed(production.priors.order_by("pk").values_list("reference", flat=True), most=3)


@dataclass(frozen=True)
class ReleasedRecords:
    """All that the case has released; or one instalment; or only what had been released before."""

    occasion: Occasion
    instalment: int | None = None
    earlier_only: bool = False

    @cached_property
    def files(self) -> list[ReleasedFile]:
        standing = (file for file, stands in self._ever_released.items() if stands)
        return list({(file.name, file.checksum): file for file in standing}.values())

    @property
    def withdrawn_count(self) -> int:
        """Of those that were not put back."""
        gone = {file.checksum for file in self._ever_released if file.is_withdrawn and not file.resend_id}
        return len(gone - {file.checksum for file in self.files})

    @cached_property
    def resent(self) -> list[Production]:
        resends = Resend.objects.filter(release__case=self.occasion.case).select_related("production")
        if self.instalment:
            resends = resends.filter(release__number=self.instalment)
        return list(dict.fromkeys(resend.production for resend in resends if not resend.is_stopped))

    @property
    def resent_with_records(self) -> list[Production]:
        """An office may reuse a search that found nothing, but that sends no records."""
        meaning = self.occasion.office.policy.meaning
        return [one for one in self.resent if meaning(one.status) is not Meaning.NO_RECORDS]

    @property
    def has_any(self) -> bool:
        return bool(self.files or self.resent_with_records)

    @property
    def can_be_enclosed(self) -> bool:
        size = sum(file.size for file in self.files)
        return 0 < len(self.files) <= MOST_FILES_NAMED and size <= MOST_ENCLOSED_BYTES

    @property
    def objection(self) -> str:
        """Why no letter may say that these are released. Empty if one may."""
        meant = [
            file
            for file in self._ever_released
            if not (file.is_withdrawn or (file.resend and file.resend.is_stopped))
        ]
        if objections := gate.objections(
            meant, stops_on([one.checksum for one in meant], self.occasion.case)
        ):
            return f"{' '.join(objections)} See the case's Files."
        closing = None if self.earlier_only else standing_closing(self.occasion.case)
        for origin in closing.origins.select_related("production") if closing else ():
            if is_recalled_whole(origin.production) and not origin.production.files.exists():
                return f"{references(origin.production)} was recalled. Reopen the case to put it right."
        return ""

    @cached_property
    def withholdings(self) -> dict[str, list[str]]:
        """Each thing that the letter withholds from, with the exemptions on file for it."""
        closing, policy = standing_closing(self.occasion.case), self.occasion.office.policy
        own, found = list(closing.exemptions) if closing else [], {}
        for production in self.resent_with_records:
            if policy.withholds(production.status):
                origin = Origin.objects.filter(production=production).select_related("closing").last()
                found[references(production)] = list(origin.closing.exemptions) if origin else own
        if self.instalment:
            redacted = self.occasion.case.files.filter(status=FileStatus.REDACTED, withdrawal=None)
            if redacted.filter(releases__release__number=self.instalment).exists():
                found["the redacted files"] = own
        elif closing and not self.earlier_only and (own or (policy.withholds(closing.outcome) and not found)):
            found["this response"] = own
        return found

    @property
    def uncited(self) -> str:
        """What has no exemptions on file, such as a part-release from before the desk."""
        return wording.listed(name for name, cited in self.withholdings.items() if not cited)

    def facts(self, values: dict[str, str], exemptions: str, enclose: bool) -> Facts:
        """`values` are the letter's own, to which this adds the files, the exemptions and the appeal."""
        typed, appeal = (
            list(filter(None, map(one_line, exemptions.splitlines()))),
            self.occasion.stationery.appeal,
        )
        if self.uncited and not typed:
            raise RefusedError(f"State the exemptions for {self.uncited}.")
        on_file = (one_line(one) for cited in self.withholdings.values() for one in cited)
        cited = list(dict.fromkeys([*on_file, *typed]))
        names = [one_line(file.name) for file in self.files]
        enclosures = tuple(self.files) if enclose and self.can_be_enclosed else ()
        heading = "These files are enclosed:" if enclosures else "These files come to you separately:"
        elsewhere = wording.listed(
            references(one) for one in self.resent_with_records if not one.files.exists()
        )
        separately = elsewhere and f"The records released before as {elsewhere} come to you separately."
        values |= {
            "files": f"{bulleted(heading, names, MOST_FILES_NAMED)}\n\n{separately}",
            "exemptions": bulleted("Material is withheld under these exemptions:", cited),
            "appeal": appeal,
        }
        verbatim, obligatory = (*names[:MOST_FILES_NAMED], appeal), (*cited, appeal) if cited else ()
        return Facts(values, verbatim=verbatim, obligatory=obligatory, enclosures=enclosures)

    @cached_property
    def _ever_released(self) -> dict[ReleasedFile, bool]:
        files = ever_released(self.occasion.case, self.instalment)
        return {file: stands for file, stands in files.items() if file.resend_id or not self.earlier_only}
