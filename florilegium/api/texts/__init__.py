"""Texts: loading them, listing them, and reading and searching their passages."""
