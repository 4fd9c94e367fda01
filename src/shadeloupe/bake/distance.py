"""The exact distance from each pixel to the edge of the art.

The edge is where alpha passes half of its highest value. Between two pixels it is placed by their
alphas, so anti-aliased art gives a smooth edge. SciPy's transform measures to pixel centres, which
leaves steps in an outline; this is Felzenszwalb and Huttenlocher's, which takes points anywhere.
"""

import numpy as np


def _along_columns(alpha: np.ndarray, level: float) -> np.ndarray:
    """The distance to the nearest crossing straight above or below."""
    upper, lower = alpha[:-1], alpha[1:]
    crosses = (upper >= level) != (lower >= level)
    rows = np.arange(len(alpha), dtype=np.float64)[:, None]
    at = rows[:-1] + (level - upper) / np.where(crosses, lower - upper, 1)
    distance = np.full(alpha.shape, np.inf)
    distance[1:] = rows[1:] - np.maximum.accumulate(np.where(crosses, at, -np.inf))
    np.minimum(
        distance[:-1], np.minimum.accumulate(np.where(crosses, at, np.inf)[::-1])[::-1] - rows[:-1], out=distance[:-1]
    )
    return distance


def _across_columns(vertical: np.ndarray) -> np.ndarray:
    """For each pixel, the least of (x − column)² + vertical²: the lower envelope of parabolas, for all rows at once."""
    height, width = vertical.shape
    columns = np.flatnonzero(np.isfinite(vertical[0]))
    squared = np.ascontiguousarray(vertical.T[columns] ** 2)
    lifted, every_row = squared + columns[:, None] ** 2, np.arange(height)
    # A stack for each row: the parabolas on the envelope so far, and the x from which each is the lowest.
    stack, starts, top = np.zeros(squared.shape, np.intp), np.full(squared.shape, -np.inf), np.zeros(height, np.intp)
    for new in range(1, len(columns)):
        rows = every_row
        while len(rows):
            old = stack[top[rows], rows]
            meeting = (lifted[new, rows] - lifted[old, rows]) / (2 * (columns[new] - columns[old]))
            is_hidden = meeting <= starts[top[rows], rows]
            settled, rows = rows[~is_hidden], rows[is_hidden]
            top[rows] -= 1
            top[settled] += 1
            stack[top[settled], settled], starts[top[settled], settled] = new, meeting[~is_hidden]

    depth, row = np.nonzero(np.arange(len(columns))[:, None] <= top)
    lowest = np.zeros((height, width + 1), np.intp)
    np.maximum.at(lowest, (row, np.clip(np.ceil(starts[depth, row]), 0, width).astype(np.intp)), stack[depth, row])
    lowest = np.maximum.accumulate(lowest[:, :-1], axis=1)
    return np.asarray((np.arange(width) - columns[lowest]) ** 2 + squared[lowest, every_row[:, None]])


def signed_distance(alpha: np.ndarray) -> np.ndarray:
    """In pixels, and negative inside. Beyond the image's border all is clear."""
    level = float(alpha.max()) / 2
    if not level:
        return np.full(alpha.shape, np.inf, np.float32)
    framed = np.pad(alpha, 1)
    squared = np.minimum(
        _across_columns(_along_columns(framed, level)), _across_columns(_along_columns(framed.T, level)).T
    )
    distance = np.sqrt(squared[1:-1, 1:-1]).astype(np.float32)
    return np.asarray(np.where(alpha >= level, -distance, distance))
