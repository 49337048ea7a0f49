"""Model types: what names such as V8, E2s3, L3s321 and S4s2112 mean."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from phonovar import limits
from phonovar.errors import InputError

STRUCTURES = {"V": "one state", "E": "ergodic", "L": "left to right", "S": "with skips"}


@dataclass(frozen=True)
class ModelType:
    structure: str
    components: tuple[int, ...]  # in each state
    full: bool = False

    @classmethod
    def parse(cls, name: str) -> "ModelType":
        match = re.fullmatch(r"(?:V|([ELS])([1-9]\d{0,5})s)([1-9]\d{0,99})(f?)", name, re.ASCII)
        if not match:
            raise InputError(f"model {name}: a name looks like V8, V1f, E2s3, L3s321 or S4s2112")
        structure, states, digits = match[1] or "V", int(match[2] or 1), match[3]
        if structure in "VE":
            components = (int(digits),) * states
        elif len(digits) == states and "0" not in digits:
            components = tuple(map(int, digits))
        else:
            raise InputError(
                f"model {name}: {states} states need {states} digits from 1 to 9 after the s"
            )
        if states > limits.STATES or sum(components) > limits.COMPONENTS:
            raise InputError(
                f"model {name}: the limit is {limits.STATES} states "
                f"and {limits.COMPONENTS} components in all"
            )
        return cls(structure, components, bool(match[4]))

    @property
    def states(self) -> int:
        return len(self.components)

    @cached_property
    def blocks(self) -> list[slice]:
        """Each state's place among the components."""
        ends = accumulate(self.components)
        return [slice(end - size, end) for end, size in zip(ends, self.components, strict=True)]

    @cached_property
    def members(self) -> np.ndarray:
        """(states, components): 1 where a component is a state's."""
        return np.eye(self.states, dtype=np.float32).repeat(self.components, axis=1)

    @cached_property
    def allowed(self) -> np.ndarray:
        """Which transitions exist, with the entry state first and the exit state last."""
        position = np.arange(self.states + 2)
        if self.structure == "E":
            allowed = np.tile(position > 0, (len(position), 1))
            allowed[0, -1] = False
        else:
            step = position - position[:, None]
            allowed = (step >= 0) & (step <= (2 if self.structure == "S" else 1))
            allowed[0] = position == 1
        allowed[-1] = False
        return allowed

    @property
    def shortest(self) -> int:
        """The fewest frames that lead from entry to exit."""
        return {"L": self.states, "S": (self.states + 1) // 2}.get(self.structure, 1)
