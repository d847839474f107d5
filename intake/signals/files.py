"""Whether the files of the priors to be sent can be laid hands on."""

from collections.abc import Iterator, Sequence

from intake.signals.signal import Evidence
from priors.models import Prior


def without_files(priors: Sequence[Prior]) -> Iterator[Evidence]:
    for prior in priors:
        if not prior.production.location:
            yield Evidence(
                "has no stored files and no recorded location.", prior.reference, prior.get_absolute_url()
            )
