"""The pages where officers work: the queue, a new request and the case."""
