"""Places a map's tags in the plane, so that the page has nothing to simulate when it opens."""

import numpy as np
import scipy

from tagneo.matrices import Floats, Ints

ASPECT = 1.55  # width over height; the height is 1
STEPS = 360
EARLY_STEPS = 120  # in which communities find their places, before their tags do
OWN_COMMUNITY = 3.0  # how much harder tags of one community pull at each other
GRAVITY = 0.08  # keeps islands from drifting off
EVENNESS = 0.5  # 0 keeps the gaps as they fell, and 1 spreads tags evenly along each axis
GAP = 0.003
ELBOW_ROOM = 0.2  # of the side of a circle's fair share of the frame, so that names fit too
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def lay_out(similarity: Floats, communities: Ints, radii: Floats) -> Floats:
    """An (x, y) for each circle: similar ones close together, and hardly any overlapping.

    The forces are those of t-SNE (van der Maaten and Hinton 2008), on the given similarity. The
    start is fixed, so the same data gives the same map. The work is quadratic in the circles.
    """
    if len(radii) < 2:
        return np.full((len(radii), 2), [ASPECT / 2, 0.5])
    together = communities[:, None] == communities
    pull = similarity * np.where(together, OWN_COMMUNITY, 1)
    pull /= np.maximum(pull.sum(axis=1, keepdims=True), 1e-12)
    start = _spiral(np.unique(communities, return_inverse=True)[1])
    start += 0.01 * _spiral(np.arange(len(radii)))
    room = np.maximum(radii, ELBOW_ROOM * np.sqrt(ASPECT / len(radii)))
    return _separated(_framed(_after_forces(start, (pull + pull.T) / 2), room.max()), room)


def _spiral(numbers: Ints) -> Floats:
    angles = numbers * GOLDEN_ANGLE
    distances = np.sqrt(numbers + 0.5)
    return np.column_stack([distances * np.cos(angles), distances * np.sin(angles)])


def _after_forces(start: Floats, pull: Floats) -> Floats:
    """The points after linked ones have pulled at each other and all have pushed each other."""
    points, pulls = start.astype(np.float32), pull.astype(np.float32)
    speed, ones = np.zeros_like(points), np.ones(len(points), np.float32)
    near, forces = np.empty_like(pulls), np.empty_like(pulls)  # reused by every step
    for step in range(STEPS):
        # One product gives 1 + |p - q|² for all pairs, as 1 + |p|² + |q|² - 2 p·q.
        squares = np.square(points).sum(axis=1)
        left, right = (points.T, squares + 1, ones), (-2 * points.T, ones, squares)
        np.reciprocal(np.matmul(np.vstack(left).T, np.vstack(right), out=near), out=near)
        np.fill_diagonal(near, 0)
        push = len(points) / (near @ ones).sum() / (3 if step < EARLY_STEPS else 1)
        np.subtract(pulls, np.multiply(near, push, out=forces), out=forces)
        forces *= near
        gradient = (forces @ ones)[:, None] * points - forces @ points
        gradient += GRAVITY * points / len(points)
        speed = 0.8 * speed - 0.5 * gradient
        points += speed
    return points.astype(np.float64)


def _framed(points: Floats, margin: float) -> Floats:
    """Turned so that the long side lies flat, and spread to fill the frame."""
    centred = points - points.mean(axis=0)
    turned = centred @ np.linalg.svd(centred, full_matrices=False).Vh.T
    spread = (turned - turned.min(axis=0)) / np.maximum(np.ptp(turned, axis=0), 1e-9)
    ranks = turned.argsort(axis=0, kind="stable").argsort(axis=0) / (len(points) - 1)
    even = (1 - EVENNESS) * spread + EVENNESS * ranks
    return np.asarray(margin + even * (np.array([ASPECT, 1]) - 2 * margin))


def _separated(points: Floats, radii: Floats) -> Floats:
    """Overlapping circles pushed apart, the smaller one giving way more."""
    for _ in range(200):
        close = scipy.spatial.KDTree(points).query_pairs(
            2 * radii.max() + GAP, output_type="ndarray"
        )
        one, other = np.concatenate([close, close[:, ::-1]]).T
        away = points[one] - points[other]
        distance = np.maximum(np.hypot(*away.T), 1e-9)
        overlap = np.maximum(radii[one] + radii[other] + GAP - distance, 0)
        if overlap.max(initial=0) < GAP / 2:
            break
        share = radii[other] / (radii[one] + radii[other])
        np.add.at(points, one, away * (overlap * share / distance)[:, None])
        points = points.clip(radii[:, None], np.array([ASPECT, 1]) - radii[:, None])
    return points
