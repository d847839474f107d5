"""The pages under /public/, which need no account."""
