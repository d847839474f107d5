"""Score a reader against labelled cases."""
