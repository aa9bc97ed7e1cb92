"""Tags of one portal that should perhaps be one tag."""

METHOD_VERSION = 1  # raise it when results change, so that cached ones are not used
