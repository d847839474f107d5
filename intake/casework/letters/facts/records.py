"""The records that a letter goes with: their files, what is withheld from them, and what stops them."""

from dataclasses import dataclass
from functools import cached_property

from directive import wording
from directive.engine.outcomes import Meaning
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.exemptions.citations import descriptions
from intake.casework.letters.facts.occasion import Facts, Occasion
from intake.casework.letters.plain_text import bulleted, one_line
from intake.casework.searches import gate
from intake.casework.searches.bundle import ever_released
from intake.casework.searches.models import Closing, Origin, ReleasedFile, Resend
from intake.casework.searches.stops import is_recalled_whole, stops_on
from intake.casework.searches.withholding_index import IndexEntry, exemptions_behind, exemptions_in, index_of
from priors.models import Production

# Mail servers commonly refuse a message over 25 MB, and encoding adds a third.
MOST_ENCLOSED_BYTES = 15_000_000
MOST_FILES_NAMED = 100
_WITHHELD_UNDER = "Material is withheld under these exemptions:"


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
                found[references(production)] = exemptions_behind(origin) if origin else own
        if self.instalment:
            if entries := self._own_index:
                found["the redacted files"] = (
                    exemptions_in(entries) if all(one.recorded for one in entries) else own
                )
        elif closing and not self.earlier_only and (own or (policy.withholds(closing.outcome) and not found)):
            found["this response"] = own
        return found

    @property
    def uncited(self) -> str:
        """What has no exemptions on file, such as a part-release from before the desk."""
        return wording.listed(name for name, cited in self.withholdings.items() if not cited)

    @cached_property
    def index_lines(self) -> list[str]:
        """The withholding index, if anything has been recorded for one."""
        # A description was written for one requester, so a later one is not given it.
        described = [(entry, entry.description) for entry in self._own_index]
        described += [(entry, "") for entry in self._earlier_index]
        if not any(entry.recorded for entry, _ in described):
            return []
        names, lines = {file.checksum: file.name for file in self.files}, []
        for entry, description in described:
            name = names.get(entry.file.checksum, "") if entry.file and entry.is_redacted else ""
            what = f"{name} ({description})" if name and description else name or description
            cited = "; ".join(entry.exemptions) or "the exemptions above"
            lines.append(
                one_line(
                    f"{what or ('A record' if entry.file else 'Records')}: {entry.treatment}, under {cited}"
                )
            )
        return lines

    def facts(
        self, values: dict[str, str], exemptions: str, enclose: bool, cited_as: str = _WITHHELD_UNDER
    ) -> Facts:
        """`values` are the letter's own, to which this adds the files, the exemptions and the appeal."""
        typed, appeal = (
            list(filter(None, map(one_line, exemptions.splitlines()))),
            self.occasion.stationery.appeal,
        )
        if self.uncited and not typed:
            raise RefusedError(f"State the exemptions for {self.uncited}.")
        on_file = [one for cited in self.withholdings.values() for one in cited]
        on_file += exemptions_in(self._own_index)
        in_full = descriptions() if on_file or typed else {}
        cited = list(dict.fromkeys(one_line(in_full.get(one, one)) for one in (*on_file, *typed)))
        index = bulleted("Withholding index:", self.index_lines, MOST_FILES_NAMED)
        names = [one_line(file.name) for file in self.files]
        enclosures = tuple(self.files) if enclose and self.can_be_enclosed else ()
        heading = "These files are enclosed:" if enclosures else "These files come to you separately:"
        elsewhere = wording.listed(
            references(one) for one in self.resent_with_records if not one.files.exists()
        )
        separately = elsewhere and f"The records released before as {elsewhere} come to you separately."
        values |= {
            "files": f"{bulleted(heading, names, MOST_FILES_NAMED)}\n\n{separately}",
            "exemptions": f"{bulleted(cited_as, cited)}\n\n{index}",
            "appeal": appeal,
        }
        verbatim = (*names[:MOST_FILES_NAMED], *self.index_lines[:MOST_FILES_NAMED], appeal)
        obligatory = (*cited, appeal) if cited else ()
        return Facts(values, verbatim=verbatim, obligatory=obligatory, enclosures=enclosures)

    @cached_property
    def _own_index(self) -> list[IndexEntry]:
        """Only a final answer speaks of what is withheld in full. Any other letter keeps to what went out."""
        if self.earlier_only:
            return []
        closing = None if self.instalment else standing_closing(self.occasion.case)
        sent = {file.case_file_id for file, stands in self._ever_released.items() if stands}
        return [
            entry
            for entry in index_of(self.occasion.case)
            if (entry.file and entry.file.pk in sent)
            or (closing and closing.outcome and not entry.is_redacted)
        ]

    @cached_property
    def _earlier_index(self) -> list[IndexEntry]:
        """As the case that made each production left it. One that has been reopened may have changed it."""
        origins = Origin.objects.filter(production__in=self.resent_with_records, closing__reopening=None)
        return [
            entry
            for origin in origins.select_related("closing__case")
            for entry in index_of(origin.closing.case)
            if entry.search_id == origin.search_id
        ]

    @cached_property
    def _ever_released(self) -> dict[ReleasedFile, bool]:
        files = ever_released(self.occasion.case, self.instalment)
        return {file: stands for file, stands in files.items() if file.resend_id or not self.earlier_only}
