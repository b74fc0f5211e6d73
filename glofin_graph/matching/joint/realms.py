"""Common sense about which broad kinds of thing exclude each other.

A KB's constraints cover only its own categories. Where it has no albums, nothing in it says that an album is no city.
Words are placed by their sentence vectors, so these few stand for their synonyms and their translations.
"""

import numpy as np
from scipy.special import expit

from glofin_graph.arrays import Floats, Ints
from glofin_graph.text.vectors import Encoder

# A word that has several senses is in several realms.
REALMS = {
    "person": "person human man woman actor artist athlete author footballer king musician player politician scientist"
    " singer writer",
    "organisation": "organization company corporation agency airline band bank club country manufacturer newspaper"
    " magazine party restaurant school team university artist",
    "place": "place location city town village municipality country county state province region island lake mountain"
    " river park building bank restaurant school university",
    "work": "album book episode film game magazine movie newspaper novel opera painting poem series show software song",
    "organism or food": "animal bird fish insect mammal species plant flower tree fruit vegetable food dish drink"
    " human",
    "device": "device aircraft car computer instrument machine ship software tool vehicle weapon",
    "event": "event battle election festival game tournament war",
    "heavenly body": "planet asteroid constellation galaxy",
    "substance": "chemical drug metal mineral food drink",
}
_NEAR = 0.72
_SHARPNESS = 25


def realms_of(vectors: Floats, encoder: Encoder) -> Floats:
    """For each word's vector, how surely it belongs to each realm."""
    realms = [words.split() for words in REALMS.values()]
    cosines = vectors @ encoder.encode([word for words in realms for word in words]).T
    nearest = np.maximum.reduceat(cosines, np.cumsum([0, *map(len, realms[:-1])]), axis=1)
    sureness: Floats = expit(_SHARPNESS * (nearest - _NEAR))
    return sureness


def realms_of_groups(count: int, group: Ints, realms: Floats) -> Floats:
    """A group of words is in every realm that one of them is in."""
    merged = np.zeros((count, len(REALMS)), dtype=realms.dtype)
    np.maximum.at(merged, group, realms)
    return merged


def apart(left: Floats, right: Floats) -> Floats:
    """Row by row, how surely both sides have a realm, and share none."""
    sureness: Floats = (np.minimum(left.max(axis=1), right.max(axis=1)) - np.minimum(left, right).max(axis=1)).clip(0)
    return sureness
