"""The whole desk in one zip file, which either database can write and either can load."""
