import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from workbench.stats.arrays import find

keys = st.lists(st.integers(-128, 127), max_size=80)


@given(keys, keys, st.sampled_from([np.int8, np.int64]))
def test_find_gives_the_first_place_of_each_key(present, wanted, kind):
    present.sort()
    places = find(np.array(present, kind), np.array(wanted + present * 9, kind))
    assert places.tolist() == [
        present.index(key) if key in present else -1 for key in wanted + present * 9
    ]
