"""Running the desk: the server, workers, health and backups. Only the command line imports these."""
