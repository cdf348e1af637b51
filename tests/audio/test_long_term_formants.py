"""One setting for both sides of a comparison, and the tracks that are drawn."""

from dataclasses import replace

import numpy as np
import pytest

from tests.voices import held, talk
from workbench.audio.mixture import Mixture
from workbench.audio.phonetics.analysis import USUAL_ANALYSES, Analysis
from workbench.audio.phonetics.formants import voiced_formants
from workbench.audio.phonetics.voice_tracks import voice_tracks
from workbench.audio.recognisers.long_term_formants import FORMANTS
from workbench.core.progress import silent
from workbench.scores.doubts.spellings import sex_named


class Background(list):
    def each(self, describe, progress):
        return [(str(at), describe(one, progress)) for at, one in enumerate(self)]


def test_a_pair_takes_the_known_sex_and_the_narrower_band():
    parameters = FORMANTS.train(Background(held(talk(4, seed=at)) for at in range(3)), silent)
    known, questioned = held(talk(4, seed=8)), held(talk(4, size=1.05, seed=9))
    stacked = np.array(
        [FORMANTS.enrol(parameters, replace(known, analysis=one), silent) for one in USUAL_ANALYSES]
    )
    for is_narrow in (False, True):
        described = replace(questioned, analysis=Analysis("male", is_narrow))
        scores = FORMANTS.compare(parameters, described, stacked, silent)
        for of_known, score in zip(USUAL_ANALYSES, scores, strict=True):
            wanted = Analysis(of_known.sex, of_known.is_narrow or is_narrow)
            mixture = Mixture(
                **{
                    name: values[USUAL_ANALYSES.index(wanted)]
                    for name, values in parameters.items()
                }
            )
            offsets = mixture.adapted(voiced_formants(known, wanted.formants))
            frames = voiced_formants(questioned, wanted.formants)
            assert score == pytest.approx(mixture.log_ratios(frames, offsets[None])[0])


@pytest.mark.parametrize(
    ("value", "among", "sex"),
    [("Weiblich", (), "female"), ("m", ("f",), "male"), ("M", ("H",), "female"), ("1", (), None)],
)
def test_the_tables_word_for_a_sex(value, among, sex):
    assert sex_named(value, among) == sex


def test_the_drawn_tracks_lie_on_the_vowel():
    recording = replace(held(talk(8, vowels=[(530, 1840, 2480)])), analysis=Analysis("male", True))
    tracks = voice_tracks(recording, 1.1, 2.9, silent)
    assert 1.1 <= tracks.formants[:, 0].min() < tracks.formants[:, 0].max() <= 2.9
    assert np.median(tracks.formants[:, 1].reshape(-1, 3), axis=0) == pytest.approx(
        [530, 1840, 2480], rel=0.05
    )
    assert 100 < np.median(tracks.f0[:, 1]) < 125
    assert np.all(tracks.f0[:, 0] % 0.5 < 0.33)  # none in the pauses
