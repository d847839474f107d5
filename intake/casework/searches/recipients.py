"""Who has had a file, or a production."""

from django.db.models import Q, QuerySet

from intake.casework.searches.models import DisclosedFile, Disclosure
from priors.models import Production


def recipients_of_file(checksum: str) -> QuerySet[Disclosure]:
    return Disclosure.objects.filter(files__checksum=checksum).select_related("case", "author")


def recipients_of_production(production: Production) -> QuerySet[Disclosure]:
    """By content, and also wherever it was sent again, as the desk may hold none of its files."""
    copies = DisclosedFile.objects.filter(checksum__in=production.files.values("checksum"))
    sent = Q(pk__in=copies.values("disclosure")) | Q(release__in=production.resends.values("release"))
    return Disclosure.objects.filter(sent).select_related("case", "author")
