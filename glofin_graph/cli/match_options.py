"""The options of every command that matches. Each is named after its field of `MatchOptions`."""

from dataclasses import fields
from typing import Annotated, Any

import typer

from glofin_graph.matching import options


def _paper(flag: str, help: str, default: str | None = None) -> Any:
    return typer.Option(flag, help=help, show_default=default or False, rich_help_panel="The paper's methods")


Method = Annotated[options.Method | None, typer.Option("--method", help="How to match.", show_default="joint")]
Encoder = Annotated[
    str | None,
    typer.Option("--encoder", metavar="MODEL", help="A sentence encoder's name or folder, for joint and embedding."),
]
SeedFraction = Annotated[
    float | None, typer.Option("--seed-fraction", help="Learn from only this share of the unambiguous glosses.")
]
RandomSeed = Annotated[int | None, typer.Option("--random-seed", help="Decides which share that is.")]
Scheduler = Annotated[str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster.")]
Flat = Annotated[bool | None, _paper("--flat", "Ignore the ontology: one label for each gloss.")]
Classes = Annotated[options.Classes | None, _paper("--classes", "Which classes enter each gloss's MIP.", "diameter")]
Threshold = Annotated[float | None, _paper("--threshold", "The least score, with --classes threshold.", "1e-5")]
Solver = Annotated[options.Solver | None, _paper("--solver", "Both are exact; pulp is the slow reference.", "fast")]
SvmC = Annotated[float | None, _paper("--svm-c", "The SVM's penalty for errors.", "1")]


def given(context: typer.Context) -> dict[str, Any]:
    """The options that the user set, as keywords for a matching verb."""
    values = {field.name: context.params.get(field.name) for field in fields(options.MatchOptions)}
    return {name: value for name, value in values.items() if value is not None}
