"""The glosses that an entity's neighbours in the graph are likely to have."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from glofin_graph.arrays import Floats, Ints, Sparse, by_blocks, main_axes, unit
from glofin_graph.matching import settings
from glofin_graph.matching.prepared import PreparedProblem


def main_directions(vectors: Floats) -> Floats:
    """Unit rows on the vectors' first principal axes. Three means for each entity of a large KB then fit in memory."""
    axes = main_axes(vectors, settings.NEIGHBOURHOOD_DIMENSIONS)
    return by_blocks(lambda at: unit(vectors[at] @ axes), (len(vectors), axes.shape[1]))


def glosses_around(problem: PreparedProblem, entities: Ints, probability: Floats, vectors: Floats) -> list[Floats]:
    """Entities × dimensions, thrice: the mean gloss of what each points to, of what points to it, and of its siblings.

    `vectors` are the glosses'. Siblings share a fact.
    A neighbour's gloss is the mean of its candidates, weighted by each pair's `probability`.
    """
    pairs, facts = problem.pairs, problem.facts.named
    shape = pairs.entities.height, pairs.glosses.height
    likely = csr_array((probability.astype(np.float32), (pairs.entity, pairs.gloss)), shape)

    def links(table: pl.DataFrame, column: str, width: int) -> Sparse:
        cells = table["entity"].to_numpy(), table[column].to_numpy()
        return csr_array((table["alike"].to_numpy().astype(np.float32) ** -0.5, cells), (likely.shape[0], width))

    own_glosses, size = likely[entities], (len(entities), vectors.shape[1])

    def of_neighbours(inverse: bool) -> Floats:
        linked = links(facts.drop_nulls("neighbour").filter(inverse=inverse), "neighbour", likely.shape[0])
        glosses = linked[entities] @ likely
        # A neighbour of the same name would let a gloss vouch for itself.
        glosses = glosses - glosses.multiply(own_glosses > 0)
        return by_blocks(lambda at: unit(glosses[at] @ vectors), size)

    fact = pl.struct("relation", "value", "neighbour")
    own = facts.filter(inverse=False).filter(fact.is_duplicated()).with_columns(fact=fact.rank("dense") - 1)
    holders = links(own, "fact", own["fact"].n_unique())
    shares = holders[entities].multiply(1 / holders.sum(axis=0)).tocsr()
    of_facts = (holders.T @ likely) @ vectors
    itself = own_glosses.multiply(shares.multiply(holders[entities]).sum(axis=1)[:, None]).tocsr()

    def of_siblings(rows: slice) -> Floats:
        siblings = shares[rows] @ of_facts - itself[rows] @ vectors
        siblings[np.abs(siblings).max(axis=1) < 1e-6] = 0  # only rounding is left
        return unit(siblings)

    return [of_neighbours(False), of_neighbours(True), by_blocks(of_siblings, size)]
