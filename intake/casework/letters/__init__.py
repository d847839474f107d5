"""Letters to the requester, and the fees that they state."""
