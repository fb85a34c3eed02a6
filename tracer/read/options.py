"""What a user may say about a table, to settle what the table itself leaves open."""

import re
from collections.abc import Sequence
from typing import NamedTuple

LABEL_WORDS = ("class", "label", "target")
NAME_WORDS = ("id", "name", "point", "sample")
COUNTER_WORDS = ("", "no", "no.", "#", "i", "index", "row", "unnamed: 0")
WEIGHT_WORDS = ("w", "weight", "weights", "sample weight", "sample_weight")
SERIAL_HEADING = re.compile(
    r"(.*[ ._])?(no|nr|num|number|id)\.?|[rt]id|s\.?n|sno|instance|example|record|obs|序号|编号"
)
WEIGHT_HEADING = re.compile(r"((initial|start|starting|sample|point|instance|example|case)[ _])?weights?|[wd]_?[01i]?")


class TableOptions(NamedTuple):
    """Each is a key of a problem file, a keyword of `tracer.load` and an option of the commands."""

    label: str | None = None
    id: str | None = None
    positive: str | None = None
    ignore: Sequence[str] = ()
    categorical: Sequence[str] = ()
    header: bool | None = None
    decimal_mark: str | None = None
    worksheet: str | None = None
    sideways: bool | None = None

    def over(self, weaker: "TableOptions") -> "TableOptions":
        return weaker._replace(**{key: value for key, value in self._asdict().items() if value not in (None, ())})
