"""A Gaussian mixture of the background speakers, and scoring against it (Reynolds et al. 2000)."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy

from workbench.core.progress import Progress, steps
from workbench.stats.arrays import FloatArray

RELEVANCE = 16
_FRAMES_AT_ONCE = 4096
_MOST_TRAINING_FRAMES = 100_000


def spread_frames(frames: FloatArray, recordings: int) -> FloatArray:
    """Take one recording's share of the training frames, evenly from all its length."""
    most = _MOST_TRAINING_FRAMES // max(recordings, 1) + 1
    return frames[np.linspace(0, len(frames) - 1, min(most, len(frames))).astype(int)]


@dataclass(frozen=True, eq=False)
class Mixture:
    """`weights` is (components,). `means` and `variances` are (components, dimensions)."""

    weights: FloatArray
    means: FloatArray
    variances: FloatArray

    @classmethod
    def trained(cls, frames: FloatArray, components: int, progress: Progress) -> "Mixture":
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.mixture import GaussianMixture

        rounds, frames = 20, frames.astype(float)
        model = GaussianMixture(
            components,
            covariance_type="diag",
            reg_covar=1e-3 * frames.var(axis=0).min(),
            max_iter=2,
            init_params="k-means++",
            random_state=0,
            warm_start=True,
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            for _ in steps(range(rounds), progress):  # short rounds, so that it can be cancelled
                model.fit(frames)
        return cls(model.weights_, model.means_, model.covariances_)

    def _log_densities(self, frames: FloatArray) -> FloatArray:
        """Return each component's weighted log density: (frames, components)."""
        precisions = 1 / self.variances
        constant = (
            np.log(self.weights)
            - np.sum(np.log(self.variances) + self.means**2 * precisions, axis=1) / 2
        )
        return constant + frames @ (self.means * precisions).T - frames**2 @ precisions.T / 2

    def _shares(self, frames: FloatArray) -> Iterator[tuple[FloatArray, FloatArray]]:
        """Yield a few frames at a time, with each one's share in each component."""
        for start in range(0, len(frames), _FRAMES_AT_ONCE):
            few = frames[start : start + _FRAMES_AT_ONCE].astype(float)
            yield few, scipy.special.softmax(self._log_densities(few), axis=1)

    def statistics(self, frames: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return each component's count (components, 1) and its sum of standardised deviations."""
        counts, sums = np.zeros((len(self.weights), 1)), np.zeros(self.means.shape)
        for few, shares in self._shares(frames):
            counts += shares.sum(axis=0)[:, None]
            sums += shares.T @ few
        return counts, (sums - counts * self.means) / np.sqrt(self.variances)

    def adapted(self, frames: FloatArray) -> FloatArray:
        """Return how far a speaker's means lie from these, in standard deviations (MAP)."""
        counts, deviations = self.statistics(frames)
        return deviations / (counts + RELEVANCE)

    def log_ratios(self, frames: FloatArray, offsets: FloatArray) -> FloatArray:
        """Return the frames' mean log likelihood ratio for each speaker: (speakers,).

        `offsets` (speakers, components, dimensions) come from `adapted`.
        """
        totals = np.zeros(len(offsets))
        for few, shares in self._shares(frames):
            standard = (few[:, None] - self.means) / np.sqrt(self.variances)
            for at, offset in enumerate(offsets):
                gains = np.einsum("fcd,cd->fc", standard, offset) - np.sum(offset**2, axis=1) / 2
                totals[at] += np.log(np.sum(shares * np.exp(gains), axis=1) + 1e-300).sum()
        return totals / len(frames)
