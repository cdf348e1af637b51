"""Most tests use the same few labs, so the costliest pure functions meet each input many times.

Here each of them computes an input once for the whole run. The key is every byte of the arguments,
so no test gets a result that the function would not have given it. `--unshared` turns this off.
"""

import hashlib
import inspect
import io
import pickle
from functools import cache, cached_property, wraps

import pydantic

from workbench.audio import speech
from workbench.audio.mixture import Mixture
from workbench.audio.phonetics import formants
from workbench.core.memory import Memory
from workbench.core.progress import silent
from workbench.report import pdf, word
from workbench.scores.doubts import summaries
from workbench.stats.rank_model import RankModel
from workbench.study.methods import linear

PURE_FUNCTIONS = (
    (RankModel, "drawn_lrs"),
    (RankModel, "log10_lrs"),
    (linear, "cross_validate"),
    (linear, "Refits"),
    (summaries, "_summary_columns"),
    (speech, "cues"),
    (formants, "formants_of"),
    (Mixture, "trained"),
    (pdf, "render"),
    (word, "render"),
)


class InputPickler(pickle.Pickler):
    """Leaves out what our objects have remembered, which follows from the rest of them."""

    def reducer_override(self, value):
        kind = type(value)
        if not (kind.__module__.startswith("workbench.") and hasattr(value, "__dict__")):
            return NotImplemented
        given = {
            name: part
            for name, part in vars(value).items()
            if not isinstance(part, Memory)
            and not isinstance(getattr(kind, name, None), cached_property)
        }
        items = list(value) if isinstance(value, tuple | list) else None
        return tuple, ([kind, given, items],)


def key_of(inputs):
    stream = io.BytesIO()
    pickler = InputPickler(stream)
    pickler.fast = True  # equal parts must look alike, whether or not they are one object
    pickler.dump(inputs)
    return hashlib.sha256(stream.getbuffer()).digest()


def once_for_each_input(function):
    """Results are kept pickled, so that each caller gets a copy of its own."""
    results, signature = {}, inspect.signature(function)

    @wraps(function, updated=())
    def shared(*arguments, **keywords):
        inputs = signature.bind(*arguments, **keywords).arguments
        progress = inputs.pop("progress", silent)
        if (key := key_of(inputs)) in results:
            progress(0, "")  # it can still be cancelled
            return pickle.loads(results[key])
        result = function(*arguments, **keywords)
        results[key] = pickle.dumps(result)
        return result

    return shared


def share_results():
    for owner, name in PURE_FUNCTIONS:
        setattr(owner, name, once_for_each_input(getattr(owner, name)))
    # Opening a study builds the same validator each time.
    pydantic.TypeAdapter = cache(pydantic.TypeAdapter)


def stop_sharing(monkeypatch):
    for owner, name in PURE_FUNCTIONS:
        monkeypatch.setattr(owner, name, inspect.unwrap(getattr(owner, name)))
