"""Real embeddings of cases whose two recordings share a telephone channel that the lab lacks."""

from itertools import permutations

import workbench


def test_few_innocent_suspects_get_an_lr_over_10(network):
    folder = network / "same-channel"
    lab = workbench.load(folder / "lab.npz", recordings=folder / "recordings.csv", embeddings=True)
    lrs = [
        workbench.likelihood_ratio(
            lab, f"Q{one}", f"K{other}", case=folder / "case.npz", suspect_speaker="Suspect"
        ).lr
        for one, other in permutations(range(1, 7), 2)
    ]
    assert sum(lr > 10 for lr in lrs) <= 5
