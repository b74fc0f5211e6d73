"""What a user may choose about a match. Imports no library, so that the command line can list it at once."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, get_args

from glofin_graph.errors import UsageError

Method = Literal["joint", "nb", "kmeans", "vmf", "svm", "mad", "embedding"]
Classes = Literal["diameter", "sqrt", "threshold", "all"]
Solver = Literal["fast", "pulp"]
EM_METHODS = ("nb", "kmeans", "vmf")
ENCODING_METHODS = ("joint", "embedding")


@dataclass(frozen=True)
class MatchOptions:
    method: Method = "joint"
    flat: bool = False
    classes: Classes = "diameter"  # which classes enter each gloss's MIP (paper 3.5)
    threshold: float = 1e-5
    solver: Solver = "fast"
    svm_c: float = 1.0
    encoder: str | None = None
    seed_fraction: float = 1.0
    random_seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in ("method", Method), ("classes", Classes), ("solver", Solver):
            if getattr(self, name) not in get_args(choices):
                raise UsageError(f"There is no {name} {getattr(self, name)!r}. Use {', '.join(get_args(choices))}.")
        if not 0 <= self.seed_fraction <= 1 or not 0 <= self.threshold < 1:
            raise UsageError("--seed-fraction and --threshold lie between 0 and 1.")
        if self.svm_c <= 0 or self.random_seed < 0:
            raise UsageError("--svm-c must be above 0, and --random-seed 0 or more.")

    @classmethod
    def given(cls, **options: Any) -> MatchOptions:
        """A user's options. One that would have no effect is refused."""
        if unknown := options.keys() - {field.name for field in fields(cls)}:
            raise UsageError(f"There is no option {min(unknown)!r}.")
        chosen = cls(**options)
        by_em, em = chosen.method in EM_METHODS, f"--method {', '.join(EM_METHODS)}"
        with_mip = by_em and not chosen.flat, f"{em}, and not with --flat"
        needs = {
            "flat": (by_em, em),
            "classes": with_mip,
            "solver": with_mip,
            "threshold": (chosen.classes == "threshold", "--classes threshold"),
            "svm_c": (chosen.method == "svm", "--method svm"),
            "encoder": (chosen.method in ENCODING_METHODS, "--method joint or embedding"),
            "seed_fraction": (chosen.method != "embedding", "a method that learns, which embedding does not"),
            "random_seed": (chosen.seed_fraction < 1, "a --seed-fraction below 1"),
        }
        for name, (applies, companion) in needs.items():
            if name in chosen.chosen() and not applies:
                raise UsageError(f"--{name.replace('_', '-')} goes with {companion}.")
        return chosen

    def chosen(self) -> dict[str, Any]:
        """The method, and the options that differ from their defaults."""
        defaults = asdict(MatchOptions())
        return {name: value for name, value in asdict(self).items() if name == "method" or value != defaults[name]}
