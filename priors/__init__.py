"""The log of closed searches."""
