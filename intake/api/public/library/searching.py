"""The library's search box: published records by what they are, and pages by the words on them."""

from dataclasses import dataclass
from itertools import groupby

from intake.api.public.library import visibility
from intake.api.public.library.models import Publication, PublishedFile, PublishedPage
from intake.api.public.library.suggestions import publications_like
from intake.oversight.precedents.keywords import matching
from intake.triage.repeats.terms import terms_in

MOST_RECORDS = 10
MOST_FILES = 30
_MOST_PAGES = 1000
_MOST_PAGES_NAMED = 8
_MOST_WORDS = 20


@dataclass(frozen=True)
class FoundFile:
    file: PublishedFile
    # Of the first page that has the words.
    text: str
    page_numbers: list[int]


@dataclass(frozen=True)
class SearchResults:
    records: list[Publication]
    files: list[FoundFile]
    has_more_files: bool
    # What to highlight.
    terms: frozenset[str]


def search(query: str) -> SearchResults:
    terms = list(terms_in(query))[:_MOST_WORDS]
    files = _pages_by_file(terms)
    first_pages = PublishedPage.objects.select_related("file__publication").in_bulk(
        [pages[0][0] for pages in files[:MOST_FILES]]
    )
    shown = visibility.less_stopped({page.file.publication for page in first_pages.values()})
    found = [
        FoundFile(page.file, page.text, sorted({number for _, number in pages if number})[:_MOST_PAGES_NAMED])
        for pages in files[:MOST_FILES]
        if (page := first_pages.get(pages[0][0])) and page.file.publication in shown
    ]
    records = publications_like(query)[:MOST_RECORDS]
    return SearchResults(records, found, len(files) > MOST_FILES, frozenset(terms))


def _pages_by_file(terms: list[str]) -> list[list[tuple[int, int | None]]]:
    """The id and number of each page that has every term, for the newest file first."""
    public = PublishedPage.objects.filter(visibility.unbarred("file__publication__"))
    pages = PublishedPage.objects.filter(pk__in=matching(terms, public, _MOST_PAGES, every=True))
    rows = pages.order_by("-file_id", "pk").values_list("file", "pk", "number")
    return [[row[1:] for row in own] for _, own in groupby(rows, lambda row: row[0])]
