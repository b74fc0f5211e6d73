"""How English writes one name in several ways, and the words by which two names look alike but differ."""

from glofin_graph.text.languages import word_set

ARTICLES = word_set("a an the")
FILLERS = ARTICLES | {"of"}  # a name means the same without them
CONNECTIVES = FILLERS | word_set("and for in on to at by")  # an acronym skips them
PLURAL_ENDING = r"(?:s|ae|i|a|men|dren|ice|eeth|feet|eese|eaux)$"
REGULAR_PLURAL = r"^(.{2,}[^su])s$"
WORD_CLASS_ENDING = r"^(\p{L}{4,}?)(?:[ie]?(?:al|ar|an|ous|um|us|on|a)|ary|ic|is|os|y|e)$"
LEGAL_FORMS = word_set(
    "ab ag bv co company corp corporation gmbh group holdings inc incorporated kg kk limited llc llp lp ltd nv oy plc"
    " pty sa sarl se spa srl"
)
HONORIFICS = word_set("captain dame dr general lady lord mr mrs ms president prof professor senator sir")
GENERATIONS = word_set("jr sr")

# British → American, as patterns for a whole word. Both spellings need only meet, not be a real word.
SPELLINGS = {
    r"^([a-z]{3,}|od)our(ed|ing|al|ite|able|ful|less|hood)?$": "${1}or$2",
    r"^([a-z]{3,})([iy])s(e|ed|er|ing|ation|ational)$": "${1}${2}z$3",
    r"^([a-z]{2,}[bt])re$": "${1}er",
    r"^([a-z]{4,}og)ue$": "$1",
    r"^(def|off|pret|lic)ence$": "${1}ense",
    r"^([a-z]{3,}[ae]l)l(ed|er|ing)$": "$1$2",
    r"^([a-z]*)[ao]e([a-z]{3,})$": "${1}e$2",
    r"sulph": "sulf",
}
SAME_WORDS = {
    "aeroplane": "airplane",
    "aluminium": "aluminum",
    "disc": "disk",
    "grey": "gray",
    "mould": "mold",
    "programme": "program",
    "tyre": "tire",
    "assn": "association",
    "bros": "brother",
    "dept": "department",
    "ft": "fort",
    "govt": "government",
    "inst": "institute",
    "intl": "international",
    "mt": "mount",
    "natl": "national",
    "st": "saint",
    "univ": "university",
}
SAME_PHRASES = {"european union": "eu", "united kingdom": "uk", "united nation": "un", "united state": "us"}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii"
NUMBERS = {
    word: str(number)
    for words in (_ORDINALS, _CARDINALS, _ROMAN)
    for number, word in enumerate(words.split(), 1)
    if len(word) > 1  # I, V and X are letters as often as numbers
}
ORDINAL_ENDING = r"^(\d+)(?:st|nd|rd|th)$"

# Two names that differ by two words of one group name different things.
OPPOSITES = [
    word_set(group)
    for group in (
        "left right",
        "upper lower middle",
        "top bottom",
        "front back rear",
        "inner outer",
        "internal external",
        "north south east west central",
        "northern southern eastern western central",
        "male female",
        "men women man woman",
        "major minor",
        "greater lesser",
        "large small",
        "long short",
        "high low",
        "old new",
        "early late",
        "positive negative",
        "primary secondary tertiary",
        "acute chronic",
        "anterior posterior",
        "superior inferior",
        "dorsal ventral",
        "medial lateral",
        "proximal distal",
        "deep superficial",
        "jr sr",
        "red green blue yellow black white gray brown",
    )
]
NEGATIONS = word_set("anti no non not without")
# So do two words that are the same after these beginnings: hyperglycemia and hypoglycemia, organic and inorganic.
PREFIXES = word_set(
    "a ante anti bi de di dis down ecto endo epi ex exo extra fore hetero hind homo hyper hypo im in infra inter intra"
    " macro meso micro mid mono multi non out over para peri poly post pre pro re semi sub super supra tetra tri un"
    " under uni up"
)
