"""Running Python's garbage collector less often."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Search for reference cycles only rarely within the block.

    Loading libraries and reading a whole archive both make very many objects that stay alive, and
    at its usual rate Python would search through them again and again.
    """
    usual = gc.get_threshold()
    gc.set_threshold(200_000, 20, 1000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
