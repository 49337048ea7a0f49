import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from phonovar.quantiles import quantiles


@given(arrays(float, array_shapes(max_side=9), elements=st.floats(-1e6, 1e6)), st.floats(0, 1))
def test_quantiles_are_numpys(values, share):
    expected = np.quantile(values, share, axis=0)
    assert quantiles(values, share)[0] == pytest.approx(expected, abs=1e-6)
