"""Results as the plain values that JSON has."""

import math
from typing import Any

import numpy as np


def plain(value: object) -> Any:
    """JSON has no infinity, so an infinite value is null like an undefined one."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
