"""What a change to the log or the directive does to proposals and past decisions."""
