"""The stopped files of a case or a prior, as a person is shown them."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from foia.accounts.models import Role, User
from intake.casework.cases.models import Case
from intake.casework.searches.bundle import Member
from intake.casework.searches.models import RELEASABLE, ProductionFile, ReleasedFile
from intake.casework.searches.reuse_check import priors_to_send
from intake.casework.searches.stops import FOR_STAFF, SHOWN_AS_STOPPED, Stop, stops_on
from priors.models import Prior


@dataclass(frozen=True)
class StoppedFile:
    name: str
    checksum: str
    size: int
    stops: list[Stop]

    @property
    def token(self) -> str:
        return hashlib.sha256(
            repr([self.checksum, *sorted(one.key for one in self.stops)]).encode()
        ).hexdigest()

    @property
    def pages(self) -> list[int]:
        return sorted({page for stop in self.stops for page in stop.pages})

    @property
    def who_may_clear(self) -> str:
        roles = {stop.role for stop in self.stops}
        if None in roles:
            return " ".join(dict.fromkeys(stop.remedy for stop in self.stops if stop.remedy))
        return "Only a supervisor can let it go out as it is." if Role.SUPERVISOR in roles else ""

    def may_be_cleared_by(self, user: User) -> bool:
        return all(stop.may_be_cleared_by(user) for stop in self.stops)


def meant_to_go_out(holder: Case | Prior) -> list[Member]:
    """Or gone already. Each content once, and no file that was itself withdrawn."""
    if isinstance(holder, Case):
        productions = [prior.production_id for prior in priors_to_send(holder)]
        held: list[QuerySet[Any]] = [
            ProductionFile.objects.filter(production__in=productions),
            ReleasedFile.objects.filter(release__case=holder, resend=None),
            holder.files.filter(status__in=RELEASABLE),
        ]
    else:
        held = [holder.production.files.all()]
    rows = (row for files in held for row in files.filter(withdrawal=None).values_list(*Member._fields))
    return list({member.checksum: member for member in map(Member._make, rows)}.values())


def stopped_files(holder: Case | Prior) -> list[StoppedFile]:
    files, case = meant_to_go_out(holder), holder if isinstance(holder, Case) else None
    stops = stops_on([file.checksum for file in files], case, SHOWN_AS_STOPPED if case else FOR_STAFF)
    return [StoppedFile(*file, stops[file.checksum]) for file in files if file.checksum in stops]
