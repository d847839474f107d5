"""The identifiers in stored releasable files, by file and page."""
