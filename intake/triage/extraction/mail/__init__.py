"""Mail, in whichever format it was saved, and where in it the request is."""
