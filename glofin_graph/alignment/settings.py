"""The tuned numbers of alignment. Scores are in log odds. docs/figures/alignment.md says what they were tuned on."""

from typing import NamedTuple


class Spread(NamedTuple):
    """What a similarity is expected to be before any example is seen: its two means and its deviation.

    `least` is the lowest score that it can give.
    """

    equivalent: float
    rival: float
    deviation: float
    least: float


# Retrieval and selection
NEIGHBOURS = 5  # of each label, definition and set of members
BASE_ODDS = -2.5  # of a pair that was retrieved, when half the categories in doubt have a partner
LEAST_PARTNER_ODDS = 0.05  # two KBs with little in common must still meet where their names are the same
PRIOR_PAIRS = 10  # what a prior counts for, so that small KBs keep near it
ROUNDS = 4  # of scoring; a fifth changes next to nothing
ACCEPTED = 0.5  # a pair is claimed when it is more likely than not
CLOSE_RIVAL = 0.1  # a loser that is this likely is listed as related, for a curator to see
WORTH_SAYING = 0.5  # a smaller score gets no sentence

# Names
SAME_NAME = 8.5
NAME_SLOPE = 14.0
UNLIKE_NAMES = -3.0  # the least that names can score: one thing can have two quite different names
SYNONYM_DISCOUNT = 0.7  # for each label that is a synonym, twice for a related name, three times for the pool's
CONTRAST = 8.0  # what is lost where two labels differ as 'left' and 'right' do
SWAPPED_CONTRAST = 0.6  # the share of that for a compound turned round, as 'house boat' and 'boat house' are
IN_CONTEXT = 0.6  # the credit for a word that the other category has only elsewhere, or above it
VECTOR_SHARE = 0.4  # of a similarity; the rest is word by word
UNRELATED_COSINE = 0.4  # any two words of one field are this near
ALIKE_WORDS = 0.9  # the cosine of true synonyms, and the most that a guess at two words' likeness can be
WHOLE_LABELS = 2000  # up to this many labels are also encoded whole, which takes about a second
WHOLE_DISCOUNT = 0.1  # whole labels have high cosines just for being on one topic

# Other evidence
MOST_LEARNED = 4.0  # that one similarity can add; alone, it must not overrule unlike names
DEFINITIONS = Spread(0.65, 0.4, 0.15, least=-1.5)  # one thing is often defined from two angles, or in two languages
MEMBERS = Spread(0.85, 0.6, 0.12, least=-1.5)
OVERLAP = Spread(0.7, 0.1, 0.2, least=-4.0)
ONE_LEAF = 1.0  # what is lost where only one of the two has subcategories
MEMBERS_READ = 24  # of each category; the mean of more hardly moves
NEIGHBOUR_WEIGHT = 3.0  # for full agreement above, and again below
POOL_WEIGHT = 4.0  # for one gloss that surely defines both
APART_WEIGHT = 2.0  # less is lost for two glosses, as a pool often draws finer lines than a KB
SAME_IDENTIFIER = 10.0  # enough with no name at all

# Inclusions
WIDE_SHARE = 0.5  # of each KB's entities must be shared, for overlap alone to decide
INSIDE_SHARE = 0.8  # of a category's glosses must lie in the other; the rest allows for matching errors
SCEPTICAL_SHARE = 0.25  # the share expected of any pair
TRUSTING_SHARE = 0.9  # and of one that follows from another
ROOT_SHARE = 0.95  # of all shared glosses lie under a root
MEANING_HOLDS = 0.8  # how often an inclusion holds that only a name, or only one KB's members, suggest
NARROW_LIMIT = 1.0  # the most that a narrow sample can add to that
RELATED_SHARE = 0.25  # of the way from chance to certainty
MIN_SHARED = 3  # fewer glosses say little
