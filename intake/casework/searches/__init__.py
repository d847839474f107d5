"""From a decision to closing: searches, files, releases and new priors."""
