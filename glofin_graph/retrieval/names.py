"""One side's names, with the keys and vectors by which they are found."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from glofin_graph.parallel import each_text
from glofin_graph.text.names import name_key, without_qualifier
from glofin_graph.text.variants import abbreviated, normal_form


@dataclass(frozen=True, eq=False)
class Names:
    """Names as they were `written`. Pairs refer to them by row."""

    written: pl.Series

    def __len__(self) -> int:
        return len(self.written)

    @cached_property
    def bare(self) -> pl.Series:
        """Without a trailing (qualifier)."""
        return each_text(self.written, without_qualifier)

    @cached_property
    def keys(self) -> pl.Series:
        return each_text(self.written, name_key)

    @cached_property
    def forms(self) -> pl.Series:
        return abbreviated(normal_form(self.bare)).fill_null("")
