"""Who has had a file, or a production."""

from django.db.models import Q, QuerySet

from intake.casework.searches.models import Channel, DisclosedFile, Disclosure
from priors.models import Production


def recipients_of_file(checksum: str) -> QuerySet[Disclosure]:
    return _listed().filter(files__checksum=checksum)


def recipients_of_production(production: Production) -> QuerySet[Disclosure]:
    """By content, and also wherever it was sent again, as the desk may hold none of its files."""
    copies = DisclosedFile.objects.filter(checksum__in=production.files.values("checksum"))
    sent = Q(pk__in=copies.values("disclosure")) | Q(release__in=production.resends.values("release"))
    return _listed().filter(sent)


def _listed() -> QuerySet[Disclosure]:
    """Downloads from the library are many and nameless, so its publishing stands for them."""
    return Disclosure.objects.exclude(channel=Channel.LIBRARY).select_related("case", "author")
