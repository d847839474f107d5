"""From a file, however it was saved, to the requests in it. No Django.

`extract` and `extract_safely` raise `InputError` for a file that is refused.
"""

from intake.triage.extraction.arrival import Arrival, Attachment, Thread
from intake.triage.extraction.documents.tick_boxes import pasted_form
from intake.triage.extraction.files import extract, messages_in, refused_message
from intake.triage.extraction.isolation import extract_safely
from intake.triage.extraction.limits import MAX_FILE_BYTES, check_size
from intake.triage.extraction.names import safe_name
from intake.triage.extraction.requester import signer_of

__all__ = [
    "MAX_FILE_BYTES",
    "Arrival",
    "Attachment",
    "Thread",
    "check_size",
    "extract",
    "extract_safely",
    "messages_in",
    "pasted_form",
    "refused_message",
    "safe_name",
    "signer_of",
]
