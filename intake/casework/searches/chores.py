from foia import storage
from foia.sweeping import once_a_minute


@once_a_minute
def sweep() -> None:
    """Sweeps come every few seconds, and thousands of files may be waiting."""
    storage.remove_unclaimed()
