"""The congruence plot accounts for every comparison that it lacks."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from tests.lab import source, table_text
from workbench.charts.congruence import congruence_chart
from workbench.study.data.scope import study_scope
from workbench.study.model.choices import Exclusion, Output, as_given
from workbench.study.model.study import System
from workbench.study.validation.congruence import congruence, pair, raw_congruence
from workbench.study.validation.not_drawn import NotDrawn, not_drawn

WITHIN_ONE_SEX, BETWEEN_THE_SEXES = 42 * 21 + 6 * 3, 42 * 3 + 6 * 21


def with_few_of_beta(lab):
    """Beta keeps ten women's first calls, each against herself and against the next."""
    women = lab.speakers[3:14]
    kept = [
        (f"{one}_call1.wav", f"{other}_interview.wav")
        for at, one in enumerate(women[:10])
        for other in women[at : at + 2]
    ]
    lab.scores["beta"] = {names: lab.scores["beta"][names] for names in kept}
    return lab.study()


def test_the_note_counts_what_only_one_system_has(lab):
    agreement = raw_congruence(study_scope(with_few_of_beta(lab)), "alpha", "beta")
    assert agreement.comparisons + 880 + BETWEEN_THE_SEXES == len(lab.scores["alpha"])
    assert congruence_chart(agreement).note.splitlines()[-1] == (
        "Not drawn: 880 comparisons that only alpha has; 252 between the sexes."
    )


def test_a_fusion_does_not_hide_the_scores_that_it_lacks(lab):
    study = with_few_of_beta(lab)
    pairing = pair(study_scope(study), as_given("beta"), Output("fusion", study.fused))
    assert not_drawn(pairing).on_neither_axis == WITHIN_ONE_SEX - 20


def test_excluded_recordings_are_counted_and_a_whole_plot_says_nothing(lab):
    study = lab.study()
    study = replace(study, validation=replace(study.validation, all_pairs=True))
    whole = raw_congruence(study_scope(study), "alpha", "beta")
    assert "Not drawn" not in congruence_chart(whole).note
    study = replace(study, exclusions=(Exclusion("speaker", "P05x", "Has a cold."),))
    pairing = raw_congruence(study_scope(study), "alpha", "beta").pairing
    assert not_drawn(pairing) == NotDrawn((("alpha", 0), ("beta", 0)), 0, 0, 0, recordings=3)


def test_a_pair_that_is_drawn_is_not_unpaired_in_its_other_direction(lab):
    names = [name for name in lab.questioned if name[:4] not in lab.men][:12]
    random = np.random.default_rng(0)
    once = {names: float(random.normal()) for names in combinations(names, 2)}
    both_ways = once | {(known, questioned): score for (questioned, known), score in once.items()}
    few = {names: float(random.normal()) for names in list(once)[:20]}
    systems = tuple(
        System(name, (source(f"{name}.csv", table_text(scores), swap_sides=False),))
        for name, scores in (("all", both_ways), ("few", few))
    )
    scope = study_scope(replace(lab.study(), systems=systems, cases=()))
    agreement = congruence(pair(scope, as_given("all"), as_given("few")))
    assert agreement.comparisons == 20
    assert not_drawn(agreement.pairing).only_in == (("all", 66 - 20), ("few", 0))
