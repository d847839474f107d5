"""Publish a production, through the real actions."""

from datetime import date

from intake.api.public.library import chores
from intake.api.public.library.actions import publish
from intake.api.public.library.preview import PublicationPreview, PublicWords
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from tests.support.closing import closed, marina_case, priors_of

TITLE = "Staff emails about Sunset Marina"
DESCRIPTION = "Emails about hiring and pay at the Sunset Marina boatyard."
FILES = {"emails.txt": b"The harbourmaster asked about dredging.", "notes.txt": b"Mooring fees will rise."}


def open_library():
    for feature in (Feature.PUBLIC_LIBRARY, Feature.PUBLIC_LOG):
        switch(feature, on=True, actor=None)


def publish_production(production, supervisor, title=TITLE, description=DESCRIPTION, **words):
    """By default it covers 2023 to June 2024. The text of its files waits for `read_published_files`."""
    open_library()
    days = {"covers_from": date(2023, 1, 1), "covers_to": date(2024, 6, 30)}
    public = PublicWords(title, description, **days | words)
    return publish(production, public, PublicationPreview(production, public).digest, actor=supervisor)


def published(supervisor, case=None, files=FILES, **words):
    """Answer a case with these files, and publish what it produced."""
    case = closed(case or marina_case(), supervisor, files)
    return publish_production(priors_of(case)[0].production, supervisor, **words)


def read_published_files():
    while chores.step():
        pass


def addresses_of(publication):
    page = publication.get_absolute_url()
    return [page, f"{page}zip/", *(file.get_absolute_url() for file in publication.files.all())]
