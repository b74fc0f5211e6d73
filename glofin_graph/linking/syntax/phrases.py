"""What the sampler decides on: a mention together with those that were merged into it."""

from dataclasses import dataclass
from itertools import pairwise

from glofin_graph.linking.syntax.features import COMMON_HEAD, PROPER_HEAD, Feature, features, head_kind
from glofin_graph.linking.syntax.mentions import Mention, is_list, written_name
from glofin_graph.linking.syntax.trees import Trees
from glofin_graph.text.languages.english.grammar import NAME_ENDINGS, NAME_PREPOSITIONS, TITLES


@dataclass(slots=True)
class Phrase:
    """`main` is the mention that says best what is meant, and comes first.

    A proper name is written at the rows `written` and has the `words`, less titles. `extra_words` holds those of them
    that the KB's name does not cover: "John" in "John Smith", where the KB knows only "Smith".
    """

    mentions: list[Mention]
    main: Mention
    kind: str
    written: tuple[int, int]
    words: tuple[str, ...]
    extra_words: tuple[str, ...]

    @property
    def head_word(self) -> str:
        """Of a proper name: "mosque" in "Shah Mosque", and "university" in "University of Texas"."""
        before_of = (word for word, following in pairwise(self.words) if following in NAME_PREPOSITIONS)
        return next(before_of, self.words[-1])

    @classmethod
    def of(cls, trees: Trees, mentions: list[Mention]) -> Phrase:
        main = max(mentions, key=lambda mention: (bool(mention.name), trees.pos[mention.head] == "PROPN"))
        mentions = [main, *(mention for mention in mentions if mention is not main)]
        kind, name = head_kind(trees, main.head), main.name
        if kind == COMMON_HEAD and name and name.length > 1 and all(map(trees.capitalised, (name.first, name.last))):
            kind = PROPER_HEAD
        if kind == PROPER_HEAD and is_list(trees, main):
            kind = COMMON_HEAD
        if kind != PROPER_HEAD:
            return cls(mentions, main, kind, (main.head, main.head), (), ())
        first, last = written_name(trees, main)
        while first < (name.first if name else main.head) and trees.key[first] in TITLES:
            first += 1
        beside = trees.words(first, name.first - 1) + trees.words(name.last + 1, last) if name else []
        if name and last < main.last and _is_serial_number(trees, last + 1):
            beside.append(trees.key[last + 1])
        extra_words = tuple(word for word in beside if word not in NAME_ENDINGS)
        return cls(mentions, main, kind, (first, last), tuple(trees.words(first, last)), extra_words)


def _is_serial_number(trees: Trees, row: int) -> bool:
    """As in "Terminal 2", and not a year."""
    return trees.key[row].isdigit() and len(trees.key[row]) < 4


def all_features(trees: Trees, phrase: Phrase, has_candidates: bool) -> list[Feature]:
    return [found for mention in phrase.mentions for found in features(trees, mention)]


def sure_features(trees: Trees, phrase: Phrase, has_candidates: bool) -> list[Feature]:
    """A pronoun or a description is resolved too unsurely to put more than its head into a profile."""
    pooled = all_features(trees, phrase, has_candidates)
    return pooled if has_candidates or phrase.kind == PROPER_HEAD else pooled[:1]
