"""What a user may choose about a match. Imports no library, so that the command line can list it at once."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

from glofin_graph.errors import UsageError

Method = Literal["joint", "nb", "kmeans", "vmf", "svm", "mad", "embedding"]
Classes = Literal["diameter", "sqrt", "threshold", "all"]
Solver = Literal["fast", "pulp"]
EM_METHODS = ("nb", "kmeans", "vmf")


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
        if self.method not in EM_METHODS and (self.flat or self.classes != "diameter" or self.solver != "fast"):
            raise UsageError(f"--flat, --classes and --solver go with --method {', '.join(EM_METHODS)}.")

    def chosen(self) -> dict[str, Any]:
        """The method, and the options that differ from their defaults."""
        defaults = asdict(MatchOptions())
        return {name: value for name, value in asdict(self).items() if name == "method" or value != defaults[name]}
