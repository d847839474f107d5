"""From a file, however it was saved, to the requests in it. No Django.

Both functions raise `InputError` for a file that is refused.
"""

from intake.triage.extraction.arrival import Arrival, Attachment
from intake.triage.extraction.files import extract
from intake.triage.extraction.isolation import extract_safely
from intake.triage.extraction.limits import MAX_FILE_BYTES, check_size
from intake.triage.extraction.names import safe_name

__all__ = ["MAX_FILE_BYTES", "Arrival", "Attachment", "check_size", "extract", "extract_safely", "safe_name"]
