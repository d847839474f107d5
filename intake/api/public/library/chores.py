from foia.sweeping import work_for_a_spell
from intake.api.public.library import indexing
from intake.api.public.library.models import Publication, PublishedFile


def sweep() -> None:
    work_for_a_spell(step)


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
