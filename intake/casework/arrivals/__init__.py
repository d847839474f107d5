"""Requests that come as files, and their originals."""
