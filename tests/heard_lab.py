"""The simulated lab with sound, and listeners who answer by a rule."""

from dataclasses import replace

import scipy.signal

from tests.lab import Lab
from tests.voices import RATE, save, talk
from workbench.core.progress import silent
from workbench.pages.listening_tests import Wanted, new_test
from workbench.study.importing.library import Library
from workbench.study.importing.linking import link_folder
from workbench.study.model.listening_test import Answer
from workbench.study.storage.listening_log import with_answers, with_new_test


class HeardLab(Lab):
    """Calls have half the sampling rate, and the files differ in level by up to 20 dB."""

    def __init__(self, folder):
        super().__init__(folder, speakers=18, men=4)
        for seed, name in enumerate(self.questioned + self.known):
            samples = talk(5 + seed % 2, seed=seed) * 10 ** (-(seed % 5) / 4 + 0.3)
            if "call" in name:
                save(folder / name, scipy.signal.resample_poly(samples, 1, 2), RATE // 2)
            else:
                save(folder / name, samples)
        self.library = Library((folder,))
        bare = self.bare_document()
        self.linked = bare.edited(link_folder(bare.study, folder, {}, silent)[0])

    def with_case(self):
        document = self.document()
        return document.edited(replace(document.study, audio=self.linked.study.audio))

    def with_test(self, document=None, each=6, seed=1):
        document = document or self.linked
        test, _ = new_test(document, self.library, Wanted(each, 1, seed), silent)
        return with_new_test(document, test)


def answered(document, scores, name=""):
    """Add a listener to the latest test. A negative score says “different”."""
    test = document.listening_tests[-1]
    answers = tuple(Answer(at, score > 0, abs(score)) for at, score in enumerate(scores))
    return with_answers(document, test.number, replace(test.new_listener(name), answers=answers))


def speaker_in(name):
    return name.split("_")[0]
