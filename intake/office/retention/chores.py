from intake.office.retention.actions import remove_discarded_files
from intake.office.retention.models import DiscardedFile


def sweep() -> None:
    if DiscardedFile.objects.exists():
        remove_discarded_files()
