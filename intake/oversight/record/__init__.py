"""A case as one document fit for an appeal, and the replay of its proposals."""
