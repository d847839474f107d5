"""Looking back over cases: review, impact, earlier requests, reports and the record."""
