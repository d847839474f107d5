"""What the form and the requester's page allow. docs/public-portal.md states each of these."""

from django.conf import settings

from intake.casework.outsiders.limits import DAY, HOUR, MINUTE, RateLimit

LONGEST_REQUEST = 100_000

SUGGESTIONS = RateLimit(120, MINUTE, "searches for suggestions a minute from one network")
SAVINGS_COUNTED = RateLimit(30, HOUR, "saved requests an hour from one network")
LOST_LINKS = RateLimit(30, HOUR, "requests for a link an hour from one network")
MAILS = RateLimit(50, DAY, "links a day to one email address")
MAILS_AGAIN = RateLimit(5, DAY, "new links a day for one request")
REPLIES = RateLimit(30, HOUR, "messages an hour about one request")
DOWNLOADS = RateLimit(2_000, HOUR, "downloads an hour for one request")


def spend_filing(network: str) -> None:
    """The network's own limit comes first, so that one flooder cannot use up everybody's."""
    RateLimit(settings.PUBLIC_FILINGS, HOUR, "requests an hour from one network").spend(network)
    RateLimit(20 * settings.PUBLIC_FILINGS, HOUR, "requests an hour through this form").spend()
