from dataclasses import replace

import numpy as np
import pytest

from tests.voices import save, talk
from workbench.audio import held_sounds
from workbench.audio.held_sounds import HeldSounds
from workbench.audio.opening import ChosenFile, hashes_of
from workbench.audio.recipes.copies import copy_of
from workbench.audio.recipes.recipe import Channel, Recipe
from workbench.audio.recording import Part, Unusable


def test_the_first_sounds_that_fit_are_made_once(monkeypatch):
    monkeypatch.setattr(held_sounds, "MOST_SAMPLES", 5)
    held, made = HeldSounds(), []
    for name in ["abc", "defg", "hi"] * 2:
        assert held.recall(name, lambda name=name: made.append(name) or name, len) == name
    assert made == ["abc", "defg", "hi", "defg"]


def test_a_copy_serves_only_the_same_sound_marks_and_recipe(tmp_path):
    held, call = HeldSounds(), Recipe(channel=Channel("alaw", 8000))
    file = ChosenFile(save(tmp_path / "a.wav", talk(8)), Part(), held=held)
    first = copy_of(file.open(), call, held)
    assert copy_of(file.open(), call, held).sound is first.sound
    assert np.array_equal(*(next(one.blocks(8000)) for one in (first, copy_of(file.open(), call))))
    for recording, recipe in (
        (replace(file.open(), marked=((0, 2),)), call),
        (file.open(), Recipe(channel=Channel("mulaw", 8000))),
    ):
        assert copy_of(recording, recipe, held).sound is not first.sound


def test_a_file_that_has_changed_is_not_held(tmp_path):
    path = save(tmp_path / "a.wav", talk(8))
    original = path.read_bytes()
    file = ChosenFile(path, Part(), hashes_of(path), held=HeldSounds())
    seconds = ChosenFile(path, Part()).open().seconds
    save(path, talk(10))
    with pytest.raises(Unusable):
        file.open()
    path.write_bytes(original)
    assert file.open().seconds == seconds
