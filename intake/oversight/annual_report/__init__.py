"""The figures of a fiscal year, as the Justice Department's tables have them."""
