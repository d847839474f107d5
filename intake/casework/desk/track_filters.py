"""The queue's filters in an office that has turned tracks on."""

import django_filters
from django.db.models import QuerySet

from intake.casework.cases.models import OPEN, Case
from intake.casework.desk.queue import QueueFilter
from intake.casework.tracks.models import Track
from intake.casework.tracks.queries import with_tracks

_AWAITING = {"awaits_expedition": "Expedition to answer", "awaits_waiver": "Fee waiver to answer"}


class QueueFilterWithTracks(QueueFilter):
    track = django_filters.ChoiceFilter(
        label="Track", method="by_track", empty_label="Any", choices=[*Track.choices, *_AWAITING.items()]
    )

    def by_track(self, cases: QuerySet[Case], name: str, value: str) -> QuerySet[Case]:
        wanted = {value: True, "state__in": OPEN} if value in _AWAITING else {"track": value}
        return with_tracks(cases).filter(**wanted)
