"""Score a reader against labelled cases. No Django."""
