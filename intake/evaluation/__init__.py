"""Score a reader against labelled cases. Only `exporting` needs Django."""
