from intake.retention.actions import remove_discarded_files
from intake.retention.models import DiscardedFile


def sweep() -> None:
    if DiscardedFile.objects.exists():
        remove_discarded_files()
