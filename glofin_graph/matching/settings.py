"""The tuned numbers of the default matcher. A feature's prior weights stand in its own file."""

# Retrieval
MAX_ENCODED_NAMES = 30_000  # on either side; past it, similar names are found by their letters alone
LEAST_NAME_SCORE = -5  # a similar name that is this far behind on similarity and margins is not looked into
LEAST_TRUST = -3  # log odds from which the gloss's text could still make an inexact pair a match
EXACT_RIVAL = 1.5  # log odds that an inexact pair loses for each end that has an exact match, before they compete
TRUST_SPREAD = 1.0  # the prior on how often a sort of inexact name is right, in log odds
MAX_TRUST_GAIN, MAX_TRUST_LOSS = 2, 1.5  # from that prior; the loss is bounded only for a variant with no rival
MAX_DECOYS = 50_000
LEAST_OPEN_SHARE = 0.65  # of free false pairs that stay unmatched; with less, errors feed on themselves
TRUST_STEPS = 20
DIFFERENCE_SPREAD = 1.0  # the prior on the effect of one differing word
IMAGINED_NAMES = 1000  # keeps every word of a tiny KB rare
SIMILAR_TEXT_SHARE = (
    0.5  # a sibling's gloss fits nearly as well as the right one, so for similar names text counts less
)
MAX_CANDIDATES = 200  # of one gloss; where more entities share its title, the nearest by sentence vector stay

# Glosses with no title
MAX_MENTION_START = 300  # characters; a name that comes later is not what the gloss defines
MAX_LOOSELY_READ = 2000  # glosses; among more, only names and variants are found, where no subject is
MAX_LOOSE_START, MAX_LOOSE_WORDS = 80, 5
LEAST_LOOSE_SIMILARITY = 0.6
HEAD_PHRASE_LEAD = 1.5  # further log odds that a mention loses where the gloss's subject is a name
NESTING_SLACK = 0.3  # a longer name hides a shorter one, unless it is spelled this much less exactly

# Facts. A prior share comes with the number of imagined cases behind it.
MAX_LISTED_FACTS = 8  # in the text that stands for an entity's neighbourhood
NEIGHBOURHOOD_DIMENSIONS = 160
MAX_NEIGHBOUR_ALIASES = 3
PRIOR_NAMING_SHARE = 0.4, 3
PRIOR_YEAR_SHARE = 0.999, 200
YEAR_BY_CHANCE = 0.03
IMAGINED_GLOSSES = 100  # keeps every word of a tiny pool rare

# Titles
USUAL_HOMONYM_SHARE = 0.25, 20  # of pairs, in an encyclopedia or a dictionary
MAX_HOMONYM_BONUS = 3

# Texts
MAX_COMPARED_CHARACTERS = 1000  # a gloss has said what it defines by then
MAX_SIMILARITY_EXAMPLES = 60_000  # ample for a dozen weights
MAX_SPELLING_TEXTS = 60_000  # they hold the words that categories are named by
MAX_OTHER_NAMES = 12  # more blur an entity's vector
MAX_NAMED_CATEGORIES = 2000  # the largest, which a gloss may mention even if they hold no candidate

# Encoding takes most of a first match's time, so past these numbers the vectors are estimated.
MAX_ENCODED_CLEAR_GLOSSES = 40_000  # with one candidate, by its plain name, and no rival
MAX_ENCODED_FACT_LISTS = 80_000
STEM_DIMENSIONS, LEAST_STEM_COUNT = 160, 3  # the rest of a vector, and rarer stems, cannot be learned
STEM_RIDGE, STEM_STEPS = 0.1, 5

# The classifier of category sets
FOLDS = 4  # of names, so that no gloss vouches for itself
DIMENSIONS = 96
BATCH = 512
EPOCHS, MAX_EPOCHS, MIN_STEPS = 4, 10, 200  # a small KB gets more epochs, to reach this many steps
MAX_STEPS = 700  # and a very large one fewer, but one at least
FIRST_SCALE = 4.0  # untrained towers compare vectors at this sharpness
DROPOUT = 0.2
FIRST_SQUARES = 10.0  # AdaGrad's starting sum of squared gradients
GLOSS_RATES, CATEGORY_RATES = (15.0, 0.15), (3.0, 0.3)  # of the dense and the sparse weights
MIN_CUE_COUNT, MAX_CUES = 2, 60_000
PLAIN_WORD = 0.7  # the weight of a cue that has no special place in its gloss
REFERENCE_SETS = 1000  # a sample of this size stands for all category sets
WHITENING = 0.4  # 0.5 would whiten fully, and amplify noise
UNWHITENED_GLOSSES = 200  # with fewer, the vectors are left nearly as they are

# Cosines of a gloss's head noun with a category's name, for the default sentence model
NEUTRAL_COSINE = 0.4  # speaks neither for the category nor against it
SYNONYM_COSINE, SYNONYM_SHARPNESS = 0.6, 15
COARSE_TYPE_COSINE, COARSE_TYPE_SHARPNESS = 0.72, 25

# Paraphrases
EVEN_LIKENESS = 0.55  # as usual for a paraphrase as for another sense of the name
LIKENESS_SLOPE = 9  # of the log likelihood ratio, for each unit of likeness
LIKENESS_RANGE = 0.3, 0.87  # the bar never leaves it, however often the pool repeats itself
ENOUGH_ENTITIES = 0.12  # less likeness, where each gloss could have an entity of its own
SAME_SORT_COSINE = 0.75  # of two nouns, such as film and movie
REWORDED_QUALIFIER = 0.6  # more, where the titles differ only as '(film)' and '(1927 movie)' do
SAME_SORT = 0.3  # more, where two glosses of a proper name have one noun and do not disagree
ONE_QUALIFIER = 0.15  # less, where only one of their titles has a qualifier
PRIOR_PARAPHRASE_RATE, PRIOR_PARAPHRASE_GLOSSES = 0.4, 2
TEMPLATE_SHARE = 0.8  # of their lower-case words, from which two glosses that differ in a name are two things
MAX_PARTICULAR_GAP = 2  # log odds by which an entity's own facts may favour one of two glosses that agree
GOOD_FIT = 2  # log odds from which two glosses of one thing count as equally right
PARAPHRASE_SURENESS = 0.95  # that a gloss which was grouped with a match is one too
MAX_COMPARED_GLOSSES = 64  # of one entity; among more, only exact copies are found

# Duplicate entities
DUPLICATE_RATES = 0.01, 0.9  # the least, which is also the prior, and the greatest
PRIOR_DUPLICATE_CASES = 30
MAX_DUPLICATE_CANDIDATES = 16  # of one gloss

# Training
TRAINING_ROUNDS = 2  # on the seeds, then on the model's own posterior
EM_STEPS = 25
LEAST_EXAMPLE = 0.1  # the probability from which a pair teaches the classifier
MAX_CROWD = 100  # a name with more bearers would drown out the others, and teaches no weights

# Scoring
MISLEADING_TEXTS = 0.005  # the share of right glosses that say nothing to the point; it bounds what a text can cost

# Assignment
COMPETITION_ROUNDS = 30  # of belief propagation
EM_COMPETITION_ROUNDS, PRIOR_COMPETITION_ROUNDS = 12, 6  # fewer do inside each EM step
LOG_ODDS_RANGE = -20, 15  # leaves a curator's decision surer than any evidence
THRESHOLD_RANGE = 0.25, 0.45
PRIOR_F1, PRIOR_F1_GLOSSES = 0.8, 50  # steadies the threshold in a small job

# Explanations and faults
MAX_EXPLAINED = 20  # candidates of one gloss
TELLING = 0.35  # log odds that are worth a sentence
TELLING_VOTE = 0.15
WRONG_CATEGORY_RATE = 0.05  # of entities, before the evidence
LEAST_FAULT_SCORE = 0.2
LISTED_DUPLICATE_RATE = 0.3  # a duplicate is worth a curator's look even in a KB that has few
