"""A seeded sample of `make fuzz`."""

import pytest

from fuzz.runner import Tally, run_batch
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_files_are_read_or_refused(name):
    tally = Tally()
    run_batch(TARGETS[name], tally, number=1, inputs=15)
    assert [details for _, details in tally.finds.values()] == []
    assert tally.accepted + tally.refused > 5
