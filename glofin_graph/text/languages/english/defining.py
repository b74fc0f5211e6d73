"""How English documents define a term."""


def any_of(words: str) -> str:
    """A pattern for any of the phrases, which spaces part and underscores join."""
    return f"(?:{'|'.join(sorted(words.split(), key=len, reverse=True)).replace('_', ' ')})"


# Headings and labels
GLOSSARY = any_of("glossary glossaries definitions? terminology vocabulary dictionary lexicon acronyms abbreviations")
TERMS = any_of("terms key_terms defined_terms business_terms technical_terms terms_used")  # but not "payment terms"
DEFINITION_LABEL = any_of(
    "definitions? meanings? descriptions? explanation what_it_is what_is_it what_it_means means summary overview"
)
DEFINITION = any_of("definitions? meanings? what_it_means")  # of those, the labels that only a glossary uses
TERM_LABEL = any_of("terms? names? words? concepts? phrases? acronyms? abbreviations? fields? metrics? entity")
ALIAS_LABEL = any_of(r"synonyms? alias(?:es)? also_known_as also_called a\.?k\.?a\.? abbreviations? acronyms?")
FIELD_KIND = any_of("business technical short long official")  # "Business definition", but not "Job description"
NAVIGATION = any_of(
    r"""see see_also related related_terms references contents table_of_contents last_updated last_modified for_example
    e\.g\. (?:figure|table|step|chapter|section|part|note|example|appendix)_[\d.]+"""
)
# These are terms too, but not where they recur or stand under an entry.
ASIDE_LABEL = any_of("notes? nb tips? hint warning caution important todo examples? sources? q a question answer")
CROSS_REFERENCE = any_of("see same_as synonym_(?:of|for)")
FURTHER_READING = any_of(r"(?:see|compare|cf\.):?_[^.]{1,120} read_more learn_more more back_to_top")
WHAT_IS = r"what (?:is|are) (?:an? |the )?"
MEANS = any_of("means? shall_mean refers?_to is_defined_as has_the_meaning")

# Small words
ARTICLE = any_of("a an the any all those our your their someone somebody something anything anyone")
DETERMINER = rf"(?:(?:an?|the|our|your) )?\w+['’]s|{any_of('a an the any each every our your')}"
COPULA = any_of("is are was were")
AUXILIARY = any_of("is are was were has have had can may might must will would should do does")
PREPOSITION = any_of(
    "of in on at for from with within without by to about into as than between among through over under after before"
    " against towards? during across per"
)
CONJUNCTION = any_of("and or but because if while whereas although since")
RELATIVE = any_of("that which who whose where when whereby")
ADVERB = rf"(?:\w{{3,}}ly|{any_of('often sometimes then thus therefore now best here always')})"
ADJECTIVE = r"\w{2,}(?:ive|ous|al|ic|[ae]nt|[ai]ble|ful|less|ary|ory|ar|er|est)"
PAST_PARTICIPLE = any_of(
    r"""\w{2,}[^e]ed \w{2,}wn born built done due found given held kept left lost made meant paid put read run
    seen sent set sold spent taken thought told written chosen driven broken hidden"""
)
PARTICIPLE = rf"(?:\w+ing|{PAST_PARTICIPLE})"
POINTING = any_of("this these that such it they")
NARRATING = any_of("i we you he she my let imagine please this_(?:section|chapter|page|document|guide|table) below")
PREFACE = r"(?:in )?this (?:glossary|handbook|document|page|guide|section|chapter|file|policy) \w+s\b"
OBLIGING = any_of("must shall should will may might cannot")

# Before a term
CLAUSE_OPENER = any_of("but while whereas although because since that")
CONTRASTING = any_of("while whereas")
TERM_NOUN = any_of("terms? words? phrase expression abbreviation acronym")
NAMING = any_of(
    r"""
    called termed dubbed coined herein(?:after)? known_(?:\w+_)?as referred_to_(?:\w+_)?as
    refer(?:s|red)?_to_(?:\w+_){1,4}as
    (?:calls?|called|terms?|termed|named|dubbed)_(?:this|these|it|them|that|such)(?:_\w+){0,3}
    (?:we|they|\w+ists|\w+ers)_call(?:_(?:an?|the)(?:_\w+){1,6})?
    what_(?:\w+_){1,3}calls? (?:he|she|they|we)_(?:named|titled|labell?ed)
    """
)
LOOSE_NAMING = any_of(
    r"""named labell?ed (?:described|defined|identified|classified|characteri[sz]ed|counts?|counted|qualif(?:y|ies))_as
    (?:is|are)_(?:considered|deemed)(?:_to_be)?
    stands_for short_for (?:abbreviation|acronym|term|name|word)_for we_say_(?:\w+_){1,6}is
    said_to_\w+ (?:concept|idea|notion|principle|phenomenon|field|definition)_of"""
)
TELEPHONING = any_of("i we you he she they who has have had") + " called"
DEFINING = any_of("defines? defined describes? calculates? computes? measures? counts?")
MEANT = any_of("we_mean i_mean is_meant")
CONDITION = any_of("if when once")
SETTING = any_of("in with during under according_to through")
HAVING = any_of("people persons? individuals? someone those anyone patients?") + " " + any_of("with who_has who_have")
INTRODUCING = any_of("developed proposed introduced formulated created devised discovered invented")

# After a term
DEFINES = any_of(
    r"""
    refers?_to (?:is|are|was|can_be|may_be)_(?:\w+_)?(?:defined|understood|described|thought_of)_(?:as|by|to_be)
    shall_mean means? denotes? stands?_for (?:is|are)_short_for
    (?:is|are)_(?:\w+_)?used_to_(?:refer|describe|mean|denote) (?:is|are)_(?:when|where|how|what)
    (?:occurs?|happens?|arises?|exists?|results?|takes?_place)_(?:when|whenever|if|where)
    """
)
EXPLAINS = any_of(
    r"""
    describes? involves? entails? encompass(?:es)? consists?_(?:of|in) comprises? represents? measures? signif(?:y|ies)
    (?:is|are)_(?:\w+ly_)?(?:characteri[sz]ed|marked|composed|comprised|made_up|concerned|calculated|computed|measured)
    (?:holds?|states?|asserts?|propose[sd]?|posits?|suggests?|maintains?|says?|predicts?|argues?|postulates?)_that
    focus(?:es)?_on deals?_with studies examines? specif(?:y|ies) indicates? equals? counts
    """
)
DESCRIBES = any_of(
    r"""includes? contains? occurs? happens? allows? enables? lets? helps? controls? serves? uses? reflects?
    (?:is|are)_(?:\w+ly_)?(?:located|situated|responsible|involved|associated|used|based|designed|formed|known)"""
)
GLOSSING = any_of(
    r"""or that_is, i\.e\.,? meaning defined_as in_which by_which whereby in_other_words characteri[sz]ed_by
    consisting_of (?:also|sometimes|often)_(?:called|known_as|referred_to_as)"""
)
SORT = any_of("theory approach model perspective effect principle method technique process stage phase style system")
# What follows "is" in a remark on a thing, and not in its definition.
REMARK = any_of(
    """
    not no never also still only just as_follows as_below below above another one some many each both now very more less
    most least too so quite rather fairly increasingly important essential critical crucial vital good bad great poor
    big huge best worst new recent high low free safe ready common popular widespread key main major serious significant
    useful default necessary difficult easy hard likely available same following first last next examples? exception
    problem issue concern priority must success topic subject_to able unable
    """
)

# Anywhere in the sentence
EXAMPLE = any_of("for_example for_instance imagine suppose")
BACK_REFERENCE = any_of(
    r"""
    recall_that remember_that
    (?:mentioned|noted|described|discussed|learned)_(?:\w+_)?(?:earlier|above|previously|in_the)
    (?:next|later|this)_(?:section|chapter|guide|page) will_(?:be_)?(?:discuss|learn|cover)\w* as_follows the_following
    """
)

# What stands in a glossary until a definition is written, as folded text; and what only points to another entry
PLACEHOLDER = (
    r"tb[acd]|to ?do|n a|x+|null|placeholder|coming soon|to be (?:added|defined|written)|not (?:yet )?defined(?: yet)?"
    r"|no (?:definition|description)(?: available| given| yet)?|(?:definition|description) (?:missing|needed|pending)"
)
POINTER = r"^(?:See(?: also)?|Cf\.):? (?:[^\s.;]+ ){0,4}[^\s.;]+\.?$"

# A wiki's pages that define nothing
DISAMBIGUATION = "disambiguation"
DISAMBIGUATES = (
    r"^[^.]*\b(?:may|can|commonly|usually|often) (?:also )?(?:refers? to|mean|stand for)(?: the following)?(?::|$)"
)
LIST_PAGE = r"Lists? of |(?:Outline|Timeline|Glossary) of |(?:This|The following) (?:\w+ )?is an? (?:\w+ )?list of "
