"""The desk for programs and assistants, under a token. Nothing here decides or releases."""
