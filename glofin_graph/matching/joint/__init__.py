"""The default matcher: evidence for each pair, weighed without labels, with glosses and entities competing."""

from glofin_graph.matching.joint.matcher import match

__all__ = ["match"]
