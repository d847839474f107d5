"""Whether a proposal is clear, needs caution or is blocked."""
