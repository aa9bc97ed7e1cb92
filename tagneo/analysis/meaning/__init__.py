"""What tags mean: their kinds and their standard topics."""

METHOD_VERSION = 7
"""Raise it when a method here or its data change, so that older cached results are not used."""
