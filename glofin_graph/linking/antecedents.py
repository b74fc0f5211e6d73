"""Which earlier phrases of its document a phrase may refer back to, and the odds of each against a new thing.

The odds come from syntax and spelling alone. The sampler multiplies them by what the profiles say.
"""

from collections import defaultdict
from collections.abc import Iterator

from glofin_graph.linking import english
from glofin_graph.linking.english import Pronoun
from glofin_graph.linking.features import COMMON_HEAD, PRONOUN_HEAD, PROPER_HEAD
from glofin_graph.linking.lexicon import shortens
from glofin_graph.linking.mentions import is_list
from glofin_graph.linking.phrases import Phrase
from glofin_graph.linking.trees import Trees

SAME_NAME = 300.0
SURNAME = 100.0
SHORT_NAME = 30.0  # "Warhol" after "Andy Warhol", or an acronym after its words
LONG_NAME = 3.0  # "Andy Warhol" after "Warhol"
PREDICATE = 10.0  # "Athens is a city"
SAME_NOUN = 3.0  # "the city" after "a city"
DESCRIPTION = 0.5  # "the city" after "Athens", shared among the salient names
KIND = 10.0  # the same for a noun that names a kind of place or group
ECHO = 20.0  # the same for "the mosque" after "the Shah Mosque"
PERSONAL, NEUTER = 30.0, 1.0  # the odds that "he" or "it" refers to a phrase of salience 1
PROTAGONIST = 1.0  # the salience of a name that the text is wholly about
ROLES = {"nsubj": 1.0, "nsubjpass": 1.0, "poss": 0.5, "dobj": 0.3, "iobj": 0.3, "root": 0.3, "nn": 0.03}
OTHER_ROLE = 0.1
FADING = 0.4  # of salience, with each sentence
TOPIC_FADING = 0.9  # of a name's claim to be what the text is about, with each sentence
REACH = 12  # phrases that a pronoun looks back over
TOPICS = 6

_PERSON = int(Pronoun.HE | Pronoun.SHE)
_THING, _PLURAL = int(Pronoun.IT), int(Pronoun.THEY)
_SPEAKERS = int(Pronoun.ME | Pronoun.WE | Pronoun.YOU)
_RESTRICTING = ("prep_of", "rcmod", "acl", "nn", "amod", "num")

Odds = Iterator[tuple[int, float]]


class Discourse:
    """One document, read phrase by phrase."""

    def __init__(self, trees: Trees) -> None:
        self._trees = trees
        self._phrases: list[Phrase] = []
        self._sentences: list[int] = []
        self._salience: list[float] = []
        self._agreeing: list[int] = []
        self._by_pronoun: defaultdict[int, list[int]] = defaultdict(list)
        self._by_word: defaultdict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
        self._by_initials: dict[str, int] = {}
        self._by_noun: dict[str, int] = {}
        self._subjects: dict[int, int] = {}
        self._topics: dict[str, tuple[int, float]] = {}

    def read(self, phrase: Phrase) -> tuple[int, list[tuple[int, float]]]:
        """The next phrase's gender, if it shows one, and its antecedents by their position in the document."""
        pronouns = self._pronouns(phrase)
        finders = {PRONOUN_HEAD: self._for_pronoun, PROPER_HEAD: self._for_name, COMMON_HEAD: self._for_noun}
        antecedents = [*finders[phrase.kind](phrase), *self._for_predicate(phrase)]
        self._remember(phrase, pronouns)
        is_place = phrase.kind == COMMON_HEAD and self._trees.key[phrase.main.head] in english.PLACES
        shown = pronouns in (Pronoun.HE, Pronoun.SHE) or (
            pronouns == _THING and (phrase.kind == PRONOUN_HEAD or is_place)
        )
        return pronouns if shown else 0, antecedents

    def _for_pronoun(self, phrase: Phrase) -> Odds:
        trees, head = self._trees, phrase.main.head
        pronoun = english.PRONOUNS.get(trees.key[head], 0)
        if not pronoun or trees.label[head] == "expl":
            return
        if pronoun & _SPEAKERS:
            yield from ((earlier, PERSONAL) for earlier in self._by_pronoun[pronoun][-1:])
            return
        possessive, reflexive = trees.label[head] == "poss", trees.key[head].endswith(("self", "selves"))
        subject = self._subjects.get(trees.head[trees.head[head]] if possessive else trees.head[head])
        for earlier in self._by_pronoun[pronoun][-REACH:]:
            if earlier == subject and not (possessive or reflexive):
                continue  # in "Ann saw her", she is not Ann
            odds = (PERSONAL if pronoun & _PERSON else NEUTER) * (4 if earlier == subject else 1)
            odds *= (
                5 if pronoun & _PERSON and self._agreeing[earlier] == pronoun and self._phrases[earlier].words else 1
            )
            fading = FADING ** min(trees.sentence[head] - self._sentences[earlier], 4)
            yield earlier, odds * self._salience[earlier] * fading
        for earlier, share in self._salient_names(head):
            if self._agreeing[earlier] & pronoun and earlier != subject:
                yield earlier, (PERSONAL if pronoun & _PERSON else NEUTER) * PROTAGONIST * share

    def _for_name(self, phrase: Phrase) -> Odds:
        words = phrase.words
        if not words:
            return
        sharing = {**self._by_word.get(words[0], {}), **self._by_word.get(words[-1], {})}
        for other, earlier in list(sharing.items())[-REACH:]:
            if other == words:
                yield earlier, SAME_NAME
            elif _shortens(words, other):
                # A family name or a kind ("the Museum") comes last; the first word is more often a thing of its own.
                personal = (
                    self._agreeing[earlier] & _PERSON and self._trees.pos[self._phrases[earlier].written[0]] == "PROPN"
                )
                ending = SURNAME * (0.5 + self._salience[earlier]) if personal else SHORT_NAME
                yield earlier, ending if words[-1] == other[-1] else LONG_NAME
            elif _shortens(other, words) and not phrase.main.name and other[-1] == words[-1]:
                yield earlier, LONG_NAME
        if self._trees.form[phrase.main.head].isupper() and "".join(words) in self._by_initials:
            yield self._by_initials["".join(words)], SHORT_NAME

    def _for_noun(self, phrase: Phrase) -> Odds:
        trees, head = self._trees, phrase.main.head
        if trees.pos[head] != "NOUN" or phrase.main.told:
            return
        below = trees.children[head]
        if not any(trees.label[row] == "det" and trees.key[row] in english.DEFINITE for row in below):
            return
        restricted = any(trees.label[row] in _RESTRICTING for row in below)
        if trees.key[head] in self._by_noun:
            yield self._by_noun[trees.key[head]], SAME_NOUN / (5 if restricted else 1)
        if not restricted and not _is_plural(trees, head):
            kind = trees.key[head] in english.PLACES or trees.key[head] in english.COLLECTIVES
            for earlier, share in self._salient_names(head):
                echoed = trees.key[head] in self._phrases[earlier].words
                yield earlier, share * (ECHO if echoed else KIND if kind else DESCRIPTION)

    def _for_predicate(self, phrase: Phrase) -> Odds:
        trees, head = self._trees, phrase.main.head
        labels = [trees.label[row] for row in trees.children[head]]
        is_thing = trees.pos[head] in ("NOUN", "NUM") and not phrase.main.told
        denied = "neg" in labels or any(trees.key[row] in ("not", "n t", "no") for row in trees.children[head])
        placed = any(trees.label[row] == "case" and trees.pos[row] == "ADP" for row in trees.children[head])
        if is_thing and "cop" in labels and head in self._subjects and not (denied or placed):
            yield self._subjects[head], PREDICATE

    def _salient_names(self, row: int) -> Odds:
        """The names that the text is most about by now, each with its share."""
        claims = sorted(((self._claim(*topic, row), topic[0]) for topic in self._topics.values()), reverse=True)
        total = sum(claim for claim, _ in claims) + 1
        return ((earlier, claim / total) for claim, earlier in claims[:TOPICS])

    def _claim(self, phrase: int, claim: float, row: int) -> float:
        return claim * float(TOPIC_FADING ** (self._trees.sentence[row] - self._sentences[phrase]))

    def _remember(self, phrase: Phrase, pronouns: int) -> None:
        trees, head, number = self._trees, phrase.main.head, len(self._phrases)
        role = max(ROLES.get(trees.label[mention.head], OTHER_ROLE) for mention in phrase.mentions)
        self._phrases.append(phrase)
        self._sentences.append(trees.sentence[head])
        self._salience.append(role * {PRONOUN_HEAD: 3, PROPER_HEAD: 1.5, COMMON_HEAD: 1}[phrase.kind])
        self._agreeing.append(pronouns)
        for pronoun in _BITS[pronouns]:
            self._by_pronoun[pronoun].append(number)
        for mention in phrase.mentions:
            if trees.label[mention.head] in ("nsubj", "nsubjpass"):
                self._subjects[trees.head[mention.head]] = number
            if trees.pos[mention.head] == "NOUN":
                self._by_noun[trees.key[mention.head]] = number
        if words := phrase.words:
            for word in words:
                self._by_word[word].pop(words, None)
                self._by_word[word][words] = number
            if len(words) > 1:
                self._by_initials["".join(word[0] for word in words if word not in english.NAME_JOINERS)] = number
            earlier = self._topics.pop(words[-1], None)
            self._topics[words[-1]] = number, role + (self._claim(*earlier, head) if earlier else 0)
            if len(self._topics) > 5 * TOPICS:
                del self._topics[min(self._topics, key=lambda word: self._claim(*self._topics[word], head))]

    def _pronouns(self, phrase: Phrase) -> int:
        trees, main = self._trees, phrase.main
        if phrase.kind == PRONOUN_HEAD:
            return english.PRONOUNS.get(trees.key[main.head], 0)
        if _is_plural(trees, main.head) or is_list(trees, main):
            return _PLURAL | (_THING if phrase.kind == PROPER_HEAD else 0)
        hints = {trees.lemma_key[mention.head] for mention in phrase.mentions if trees.pos[mention.head] == "NOUN"}
        if phrase.kind == PROPER_HEAD and main.first < phrase.written[0]:
            hints.add(trees.key[phrase.written[0] - 1])
        if hints & english.MEN or hints & english.WOMEN:
            return int(Pronoun.HE if hints & english.MEN else Pronoun.SHE)
        if hints & english.PEOPLE:
            return _PERSON
        if hints & english.COLLECTIVES:
            return _THING | _PLURAL
        return _THING | (_PERSON if phrase.kind == PROPER_HEAD and not self._is_impersonal(phrase) else 0)

    def _is_impersonal(self, phrase: Phrase) -> bool:
        """People's names take no article, and nothing happens in or at them."""
        trees, head = self._trees, phrase.main.head
        return trees.label[head] in ("prep_in", "prep_at") or any(trees.label[r] == "det" for r in trees.children[head])


_BITS = [[int(pronoun) for pronoun in Pronoun if mask & pronoun] for mask in range(2 ** len(Pronoun))]


def _is_plural(trees: Trees, row: int) -> bool:
    return trees.tag[row] in ("NNS", "NNPS") or (trees.pos[row] == "NOUN" and trees.key[row] != trees.lemma_key[row])


def _shortens(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Beside the words and their order: "York" is not short for "Duke of York"."""
    return shortens(short, long) and ("", *long)[long.index(short[0])] not in ("of", "for")
