"""Which earlier requests asked for the same records. It only points: no disposition depends on it."""
