"""The periods in which a report counts articles over time."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tagneo.matrices import Ints
from tagneo.report.content import Span

type Days = NDArray[np.datetime64]

OUTSIDE = -1
MOST_DAYS, MOST_MONTHS = 120, 300  # that a chart shows one by one
UNITS = {"D": "day", "M": "month", "Y": "year"}


@dataclass(frozen=True, eq=False)
class Periods:
    """Consecutive days, months or years. The first and last may be covered only in part."""

    starts: Days
    first_day: np.datetime64
    last_day: np.datetime64

    @classmethod
    def spanning(cls, span: Span) -> Periods:
        """Months, unless there would be too few or too many."""
        ends = np.array([span.first, span.last], dtype="datetime64[D]")
        for unit, most in (("D", MOST_DAYS), ("M", MOST_MONTHS), ("Y", np.inf)):
            start, end = ends.astype(f"datetime64[{unit}]")
            if (end - start).astype(int) < most:
                break
        return cls(np.arange(start, _next(end)), *ends)

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def unit(self) -> str:
        """The word for one period, such as "month"."""
        return UNITS[np.datetime_data(self.starts.dtype)[0]]

    def numbers(self, dates: pd.Series[Any]) -> Ints:
        """The period of each date, or `OUTSIDE`."""
        numbers = pd.Index(self.starts.astype(np.int64)).get_indexer(
            pd.Index(dates.to_numpy().astype(self.starts.dtype).astype(np.int64))
        )
        return numbers.astype(np.int64)

    @property
    def partial(self) -> list[int]:
        """The numbers of the periods, at either end, that the dates cover only in part."""
        late, early = self.first_day > self.starts[0], _next(self.last_day) < _next(self.starts[-1])
        return [number for number, cut in ((0, late), (len(self) - 1, early)) if cut]

    def for_script(self) -> dict[str, Any]:
        """The periods as the page's scripts read them."""
        starts = self.starts.astype("datetime64[D]").astype(str).tolist()
        return {"unit": self.unit, "starts": starts, "partial": self.partial}


def _next(period: np.datetime64) -> np.datetime64:
    """The day, month or year after this one."""
    unit: Any = np.datetime_data(period.dtype)[0]
    return np.datetime64(period + np.timedelta64(1, unit))
