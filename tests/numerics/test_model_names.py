import numpy as np
import pytest

from phonovar.errors import InputError
from phonovar.models.topology import ModelType


@pytest.mark.parametrize(
    ("name", "structure", "components", "full"),
    [
        ("V32", "V", (32,), False),
        ("V4f", "V", (4,), True),
        ("E2s3", "E", (3, 3), False),
        ("E2s16", "E", (16, 16), False),
        ("L3s321", "L", (3, 2, 1), False),
        ("S5s22122", "S", (2, 2, 1, 2, 2), False),
    ],
)
def test_a_name_gives_the_shape(name, structure, components, full):
    assert ModelType.parse(name) == ModelType(structure, components, full)


@pytest.mark.parametrize(
    "name", ["L3s33", "L2s111", "L2s10", "V0", "V", "v8", "E0s1", "X2s1", "V8\n", "V513", "E17s1"]
)
def test_a_bad_name_is_refused_by_name(name):
    with pytest.raises(InputError, match=name):
        ModelType.parse(name)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("V8", "010 011 000"),
        ("E2s1", "0110 0111 0111 0000"),
        ("L3s111", "01000 01100 00110 00011 00000"),
        ("S3s111", "01000 01110 00111 00011 00000"),
    ],
)
def test_allowed_transitions(name, rows):
    expected = [[digit == "1" for digit in row] for row in rows.split()]
    assert ModelType.parse(name).allowed.tolist() == expected


@pytest.mark.parametrize("structure", "ELS")
def test_shortest_is_the_first_length_that_reaches_the_exit(structure):
    for states in range(1, 10):
        model_type = ModelType(structure, (1,) * states)
        allowed = model_type.allowed
        lengths = [n for n in range(12) if np.linalg.matrix_power(allowed, n + 1)[0, -1]]
        assert model_type.shortest == lengths[0]
