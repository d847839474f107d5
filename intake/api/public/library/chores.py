from time import monotonic

from intake.api.public.library import indexing
from intake.api.public.library.models import Publication, PublishedFile

_SPELL_SECONDS = 1


def sweep() -> None:
    until = monotonic() + _SPELL_SECONDS
    while step() and monotonic() < until:
        pass


def step() -> bool:
    """Say whether there was any work. When idle it takes no lock."""
    if not Publication.objects.exists():
        return False
    indexing.follow_code_and_model()
    if publication := Publication.objects.filter(is_indexed=False).first():
        indexing.index_words(publication)
    elif file := PublishedFile.objects.filter(is_read=False).order_by("pk").first():
        indexing.read_file(file)
    else:
        return False
    return True
