"""A digest of what a result rests on, by which `run` tells that it need not be made again."""

import hashlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from glofin_graph.version import code_digest

if TYPE_CHECKING:
    import polars as pl

    from glofin_graph.kb.records import KnowledgeBase


def basis_of(kbs: Sequence[KnowledgeBase], tables: Sequence[pl.DataFrame], encoder: str | None) -> str:
    """Of this code, the KBs less their facts, which only a load changes, and the tables' rows in any order.

    It may differ under another build of polars, which costs one more fit.
    """
    import polars as pl

    lists = pl.col(pl.List(pl.String)).list.join("\0")
    digest = hashlib.sha256(f"{code_digest('.')} {encoder}".encode())
    for table in [*(table for kb in kbs for table in (kb.entities, kb.categories, kb.mutex)), *tables]:
        digest.update(table.with_columns(lists).hash_rows().sort().to_numpy().tobytes() + b"\0")
    return digest.hexdigest()
