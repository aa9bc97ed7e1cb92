"""What a user can choose. The command line imports this, so it needs no numpy."""

from enum import StrEnum


class Model(StrEnum):
    """The models of which tag a reader meets next."""

    ENDOGENOUS = "endogenous"
    EXOGENOUS = "exogenous"
    BLENDED = "blended"


class Order(StrEnum):
    """What next tags are ranked by."""

    PROBABILITY = "probability"
    DISTINCTIVE = "distinctive"
