"""Whether the files of the priors to be sent are there to send."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from directive.engine.outcomes import Meaning
from directive.in_force import in_force
from foia import storage
from intake.casework.cautions.alerts import CautionEvidence
from intake.casework.searches.models import ProductionFile
from priors.models import Prior


class StoredFiles:
    """The files of some priors, found in one query. `at_a_glance` goes by size and opens none."""

    def __init__(self, priors: Sequence[Prior], *, at_a_glance: bool = False) -> None:
        self._at_a_glance, self._policy = at_a_glance, in_force().policy
        self._by_production: dict[int, list[ProductionFile]] = defaultdict(list)
        productions = {prior.production_id for prior in priors}
        for file in ProductionFile.objects.filter(production__in=productions, withdrawal=None):
            self._by_production[file.production_id].append(file)

    def unrecorded(self, priors: Sequence[Prior]) -> Iterator[CautionEvidence]:
        for prior in priors:
            if self._policy.meaning(prior.production.status) is Meaning.NO_RECORDS:
                continue
            if not (self._by_production[prior.production_id] or prior.production.location):
                text = "has no stored files and no recorded location."
                yield CautionEvidence(text, str(prior), prior.get_absolute_url())

    def damaged(self, priors: Sequence[Prior]) -> Iterator[CautionEvidence]:
        for production, prior in {prior.production_id: prior for prior in priors}.items():
            for file in self._by_production[production]:
                if fault := self._fault_of(file):
                    yield CautionEvidence(
                        f"holds “{file}”, which {fault}.", str(prior), prior.get_absolute_url()
                    )

    def _fault_of(self, file: ProductionFile) -> str:
        try:
            status = storage.path_of(file.checksum).stat()
        except OSError:
            return "is gone"
        if self._at_a_glance and status.st_size == file.size:
            return ""
        return _checked(file.checksum, (status.st_ino, status.st_size, status.st_ctime_ns))


@lru_cache(maxsize=10_000)
def _checked(checksum: str, last_touched: tuple[int, int, int]) -> str:
    """A page is drawn again at every edit, so a file is read again only once it has been touched."""
    return storage.fault_of(checksum)
