"""glofin match, glofin evaluate."""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import typer

from glofin_graph.cli import match_options as how
from glofin_graph.cli.terminal import Json, Kb, Pool, print_json, print_removed, print_table, say, session
from glofin_graph.matching.options import EM_METHODS
from glofin_graph.plurals import many
from glofin_graph.verbs.match import Matched

app = typer.Typer()


@app.command()
def match(
    context: typer.Context,
    kb: Kb,
    pool: Pool = None,
    method: how.Method = None,
    reuse_model: Annotated[bool, typer.Option("--reuse-model", help="Apply the model last fitted on this KB.")] = False,
    encoder: how.Encoder = None,
    seed_fraction: how.SeedFraction = None,
    random_seed: how.RandomSeed = None,
    scheduler: how.Scheduler = None,
    flat: how.Flat = None,
    classes: how.Classes = None,
    threshold: how.Threshold = None,
    solver: how.Solver = None,
    svm_c: how.SvmC = None,
    as_json: Json = False,
) -> None:
    """Find which gloss defines which entity, and store that as DEFINES edges."""
    with session() as workspace:
        matched = workspace.match(kb, pool, reuse_model=reuse_model, scheduler=scheduler, **how.given(context))
    (print_json if as_json else print_matched)(matched)


@app.command()
def evaluate(
    context: typer.Context,
    kb: Kb,
    gold: Annotated[Path, typer.Option("--gold", metavar="FILE", help="A table with the columns gloss and entities.")],
    pool: Pool = None,
    method: how.Method = None,
    encoder: how.Encoder = None,
    seed_fraction: how.SeedFraction = None,
    repeats: Annotated[int, typer.Option(help="How many times to draw the seeds.")] = 1,
    random_seed: how.RandomSeed = None,
    flat: how.Flat = None,
    classes: how.Classes = None,
    threshold: how.Threshold = None,
    solver: how.Solver = None,
    svm_c: how.SvmC = None,
    as_json: Json = False,
) -> None:
    """Score the stored matches against gold labels.

    Given any option of match, it scores fresh matches instead, and stores nothing.
    """
    with session() as workspace:
        result = workspace.evaluate(kb, gold, pool, repeats=repeats, **how.given(context))
    if as_json:
        print_json(result)
        return
    rows = []
    for glosses, means, spreads in (
        ("ambiguous", result.ambiguous, result.ambiguous_spread),
        ("all", result.all, result.all_spread),
    ):
        figures = zip(astuple(means), astuple(spreads), strict=True)
        rows.append([glosses, *(f"{mean:.1f}" + f" ± {spread:.1f}" * (repeats > 1) for mean, spread in figures)])
    print_table(["Glosses", "Precision", "Recall", "F1"], rows)


def print_matched(matched: Matched) -> None:
    kb, refused = matched.kb, matched.glosses_with_candidates - matched.matched_glosses
    say(
        f"{'Matched' if matched.changed else 'Unchanged: the matches of'} {kb} by {matched.method}"
        f"{':' if matched.changed else '.'} {many(matched.matched_glosses, 'glosses')} of {matched.pool} "
        f"define{'s' * (matched.matched_glosses == 1)} {matched.matched_entities:,} of its "
        f"{many(matched.entities, 'entities')}."
    )
    if matched.method in EM_METHODS and matched.stopped:
        say(f"  Fit: {matched.stopped}.")
    if not matched.glosses_with_candidates:
        say("  No gloss's title resembles a name in the KB. Check which columns were taken as names and as titles,")
        say("  and --language; or try another pool, such as one from --documents or --wiki.")
    elif refused > matched.matched_glosses and 2 * matched.matched_entities < matched.entities:
        say(f"  {refused:,} more had a fitting title, but seem to define other things: `glofin explain {kb} TITLE`")
        say("  says why. Categories, aliases and facts in the KB help to tell.")
    elif matched.matched_entities < matched.entities:
        say(f"  To list the rest: `glofin query entities-without-gloss -p kb={kb}`.")
    print_removed(matched.removed)
