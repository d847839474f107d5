"""Erasing a requester's personal details."""
