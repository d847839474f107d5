"""Cases whose reading a test lays down."""

from intake.casework.cases.actions.opening import Particulars, open_case
from tests.support.cases import RECEIVED


def case_read_as(reading, text="", **particulars):
    return open_case(text, Particulars(received_on=RECEIVED, **particulars), scope=reading, actor=None)[0]
