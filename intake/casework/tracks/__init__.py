"""Tracks, and requests for expedition or a fee waiver."""
