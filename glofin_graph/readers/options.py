"""What a user may say about a file. The defaults read a file that follows the conventions of its format."""

from dataclasses import dataclass

FORMATS = (
    *("tsv", "csv", "jsonl", "parquet", "xlsx"),
    *("turtle", "ntriples", "rdfxml", "jsonld", "obo"),
    *("nell", "freebase", "wordnet", "text"),
)


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None  # one of FORMATS; recognised from the file when not given
    encoding: str = "utf-8"
    language: str = "en"  # picks among RDF labels and definitions
    strict: bool = False  # refuse a file at its first bad record
    sheet: str | None = None
    value_separator: str = "|"  # between the aliases or the categories in one cell
    id_column: str | None = None
    name_column: str | None = None
    aliases_column: str | None = None
    categories_column: str | None = None
    gloss_column: str | None = None
    gloss_id_column: str | None = None
    title_column: str | None = None
    text_column: str | None = None


DEFAULTS = ReadOptions()
