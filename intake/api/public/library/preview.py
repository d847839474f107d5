"""Exactly what publishing a production would show, and what stands in its way."""

import hashlib
from dataclasses import asdict, dataclass, fields
from datetime import date
from functools import cached_property, reduce

from django.utils import timezone

from directive.engine.days import Window
from directive.engine.outcomes import Meaning
from directive.engine.policy import Policy
from directive.in_force import in_force
from intake.api.public.library import naming, visibility
from intake.api.public.library.models import Publication, PublishedFile
from intake.casework.searches import gate
from intake.casework.searches.bundle import MANIFEST
from intake.casework.searches.file_names import UniqueNames, public_name
from intake.casework.searches.stops import stops_on
from priors.models import Production


@dataclass(frozen=True)
class PublicWords:
    title: str
    description: str = ""
    covers_from: date | None = None
    covers_to: date | None = None
    leaves_out: str = ""

    @classmethod
    def of(cls, publication: Publication) -> "PublicWords":
        return cls(*(getattr(publication, field.name) for field in fields(cls)))

    @classmethod
    def to_start_from(cls, production: Production, policy: Policy) -> "PublicWords":
        if published := Publication.objects.filter(production=production).first():
            return cls.of(published)
        priors = list(production.priors.all())
        searched = [box.window if (box := prior.search().searched) else None for prior in priors]
        # Only the days that every one of its searches took in.
        days: Window | None = reduce(lambda one, other: one and other and one.overlap(other), searched)
        is_in_part = policy.meaning(production.status) is Meaning.IN_PART
        return cls(
            naming.first_words([prior.cells for prior in priors], policy)[:200],
            covers_from=days.first if days else None,
            covers_to=days.last if days else None,
            leaves_out="Some parts were withheld." * is_in_part,
        )


def is_narrower_than_it_seems(production: Production) -> bool:
    """Then a supervisor must say what is left out, as the desk will not repeat its people or search terms."""
    is_selected = any(prior.people or prior.keywords for prior in production.priors.all())
    return is_selected or bool(production.narrowed_to) or visibility.HARMLESS in production.restricted


class PublicationPreview:
    """Nothing here is saved. `digest` lets the action tell that it publishes what the supervisor saw."""

    def __init__(self, production: Production, words: PublicWords) -> None:
        self.production, self.words = Production.objects.get(pk=production.pk), words
        self.earlier = Publication.objects.filter(production=production).first()
        self._requesters = list(naming.requesters_of(production))

    @property
    def publication(self) -> Publication:
        published_at = self.earlier.published_at if self.earlier else timezone.now()
        return Publication(production=self.production, published_at=published_at, **asdict(self.words))

    @cached_property
    def files(self) -> list[PublishedFile]:
        """Under names with no requester in them."""
        names, files = UniqueNames({MANIFEST: ""}), {}
        for held in self.production.files.filter(withdrawal=None):
            name = names.claim(reduce(public_name, self._requesters, held.name), held.checksum)
            files[name] = PublishedFile(source=held, name=name, checksum=held.checksum, size=held.size)
        return [files[name] for name in sorted(files)]

    @cached_property
    def bars(self) -> list[str]:
        """What no wording can mend."""
        bars = visibility.bars_to_publishing(self.production, in_force().policy)
        return bars if self.files else [*bars, "the desk holds none of its files"]

    def objections(self) -> list[str]:
        """The gate's, to files that have been inspected."""
        return gate.objections(self.files, stops_on([file.checksum for file in self.files], None))

    def requesters_named(self) -> list[str]:
        shown = [self.words.title, self.words.description, self.words.leaves_out]
        shown += [file.name for file in self.files]
        return naming.requesters_named(
            "\n\n\n\n".join(shown), self._requesters, self.production.requester_org
        )

    @property
    def digest(self) -> str:
        was_taken_down = bool(self.earlier and self.earlier.is_taken_down)
        return hashlib.sha256(repr([self.words, _names(self.files), was_taken_down]).encode()).hexdigest()

    @property
    def changes_nothing(self) -> bool:
        earlier = self.earlier
        if not earlier or earlier.is_taken_down:
            return False
        return PublicWords.of(earlier) == self.words and _names(list(earlier.files.all())) == _names(
            self.files
        )


def _names(files: list[PublishedFile]) -> list[tuple[int, str]]:
    return sorted((file.source_id, file.name) for file in files)
