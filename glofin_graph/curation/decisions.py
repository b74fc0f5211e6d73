"""What a curator decides: whether a gloss defines an entity, or how two categories relate."""

from dataclasses import dataclass

from glofin_graph.curation.glosses import Gloss
from glofin_graph.curation.identity import Identity

MIRRORED = {"equivalent": "equivalent", "subset": "superset", "superset": "subset", "related": "related"}


@dataclass(frozen=True)
class MatchDecision:
    entity: Identity
    gloss: Gloss
    accepted: bool
    entity_now: str | None
    """The entity's id in the KB as it is, or None if the decision is held back."""
    node: str = ""
    """Where it is stored, once it is."""
    decided: str = ""


@dataclass(frozen=True)
class PairDecision:
    left: Identity
    right: Identity
    relation: str
    accepted: bool
    left_now: str | None
    right_now: str | None
    node: str = ""
    decided: str = ""

    @property
    def holds(self) -> bool:
        return self.left_now is not None and self.right_now is not None

    def mirrored(self) -> PairDecision:
        sides = self.right, self.left, MIRRORED[self.relation], self.accepted, self.right_now, self.left_now
        return PairDecision(*sides, self.node, self.decided)
