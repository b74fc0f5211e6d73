"""How likely is the pair before the gloss's text is read?"""

from functools import cached_property
from typing import ClassVar

import numpy as np
import polars as pl

from glofin_graph.arrays import Ints
from glofin_graph.matching import settings
from glofin_graph.matching.candidates.finding import EMPTY
from glofin_graph.matching.features.feature import Columns, Feature, PriorWeights, say
from glofin_graph.text.names import qualifier, without_qualifier
from glofin_graph.text.variants import is_code

_INEXACT = {
    "spelling": "is another spelling or number of",
    "order": "has the words of",
    "swapped": "turns round the two words of",
    "acronym": "shares its initials with",
    "related": "meets only a broader, narrower or related synonym,",
    "similar": "is similar to",
    "mentioned": "in the gloss's text is taken for",
}


class TitleForm(Feature):
    name = "title_form"
    forms: ClassVar[PriorWeights] = {
        "alias": (-0.5, 0.3),
        "title_alias": (-0.5, 0.3),
        "code": (-4, 0.2),  # the name is a code, and the title an ordinary word: CAT, Cat
        "code_alias": (-2.5, 0.5),  # the name is a code, and only an alias
        "few_homonyms": (1, 0.1),  # the log of how much rarer than usual shared names are among these candidates
        "respelled": (-0.5, 0.6),  # in another case, or with other accents or punctuation
        "qualified": (-1, 0.2),  # the title has a (qualifier) that the name lacks
        "same_qualifier": (2, 0.3),
        "other_qualifier": (-2, 0.3),
        "has_aliases": (0, 0.3),
        "names": (0, 0.3),  # the log of how many the entity has
        "candidates": (-0.5, 0.3),  # the log of how many the gloss has
        "category_size": (0, 0.1),
    }

    def score(self) -> Columns:
        return self._columns

    def explain(self, rows: Ints, added: pl.DataFrame) -> list[pl.Series]:
        pairs = self.problem.pairs.table[rows]
        name, title = "'" + pl.col("name") + "'", "'" + pl.col("title") + "'"
        how = pl.coalesce("variation", "source").replace_strict(_INEXACT, default="is a shorter or longer form of")
        return pairs.select(
            inexact=pl.coalesce(
                say(
                    pl.col("variation") == EMPTY, "Against: the text defines nothing; it is a placeholder or a pointer."
                ),
                say(pl.col("trust").is_not_null(), "{} {} the name {}.", title, how, name),
            ),
            alias=say(pl.col("alias"), "{} is only an alias of the entity.", name),
            title_alias=say(pl.col("title_alias"), "{} is only an alias of the gloss.", title),
            code=say(pl.lit(self._columns["code"][rows] > 0), "Against: of {} and {}, one is a code.", name, title),
        ).get_columns()

    @cached_property
    def _columns(self) -> Columns:
        pairs, category_set = self.problem.pairs, self.problem.category_sets.of_entity
        names = pairs.entities["aliases"].list.len().to_numpy()[pairs.entity] + 1
        sizes = np.log(np.bincount(category_set))[category_set]
        title, name = pl.col("title"), pl.col("name")
        same = title.str.to_lowercase() == name.str.to_lowercase()
        code = pl.lit(self._code_meets_word())
        table = pairs.table.select(
            "alias",
            "title_alias",
            code=code,
            code_alias=is_code(name) & pl.col("alias"),
            few_homonyms=self._rarity_of_homonyms() * ~(pl.col("alias") | pl.col("title_alias") | code),
            respelled=without_qualifier(title) != without_qualifier(name),
            qualified=qualifier(title).is_not_null() & ~same,
            same_qualifier=qualifier(title).is_not_null() & same,
            other_qualifier=qualifier(title).str.to_lowercase() != qualifier(name).str.to_lowercase(),
            has_aliases=names > 1,
            names=np.log(names),
            candidates=np.log(np.bincount(pairs.gloss, pairs.exact)[pairs.gloss].clip(1)),
            category_size=(sizes - sizes.mean())[pairs.entity],
        )
        return {column.name: column.cast(pl.Float32).fill_null(0).to_numpy() for column in table}

    def _rarity_of_homonyms(self) -> float:
        """Where hundreds of names meet and neither side uses one twice, the two sides speak of one field."""
        pairs = self.problem.pairs
        main = np.flatnonzero(pairs.exact & ~pairs.table["alias"].to_numpy())
        gloss, entity = pairs.gloss[main], pairs.entity[main]
        shared = (np.bincount(gloss)[gloss] > 1) | (np.bincount(entity)[entity] > 1)
        usual, imagined = settings.USUAL_HOMONYM_SHARE
        share = (shared.sum() + usual * imagined) / (len(main) + imagined)
        return float(np.clip(np.log(usual / share), 0, settings.MAX_HOMONYM_BONUS))

    def _code_meets_word(self) -> pl.Series:
        """One side writes a code, and the other a word. Letter case says nothing on a side that uses only one."""
        pairs = self.problem.pairs
        name, title, text = pl.col("name"), pl.col("title"), pl.lit(pairs.glosses["text"][pairs.gloss])
        names_tell, titles_tell = _case_tells(self.problem.kb.entities["name"]), _case_tells(pairs.glosses["title"])
        code_in_gloss = is_code(name) & text.str.contains(name, literal=True)
        our_code = is_code(name) & _is_word(title) & ~code_in_gloss & names_tell["capitals"]
        their_code = is_code(title) & _is_word(name) & titles_tell["capitals"] & names_tell["lower case"]
        return pairs.table.select(our_code | their_code).to_series()


def _is_word(names: pl.Expr) -> pl.Expr:
    return without_qualifier(names).str.contains(r"^\p{L}\p{Ll}+$")


def _case_tells(names: pl.Series) -> dict[str, bool]:
    """Whether capitals stand out among these names, and whether lower case does."""
    table = names.to_frame("name").with_columns(code=is_code(pl.col("name")))
    longer, codes = table.filter(code=False)["name"], table.filter(code=True)["name"]
    capitals = (
        longer.str.contains(r"\p{Ll}").sum() * 2 > len(longer) if len(longer) else codes.str.contains(r"\d").any()
    )
    return {"capitals": capitals, "lower case": names.str.contains(r"\p{Lu}{2}").any()}
