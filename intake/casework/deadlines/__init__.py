"""The pages of the response clock."""
