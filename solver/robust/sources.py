"""The Robust mode's Y: the sources that give each class its potential.

For a wanted H and a negative ρ, Y = (γQ − ρI)H makes H the global optimum at P = I. P, γ′ and a low
γτ then act on that Y as on any other. At a high γτ a fixed Y would let the largest class flood the
graph, so there Y is made anew, and H stays.

A potential is flat inside its class, where P could move nothing. Its logarithm picks the same
classes and keeps falling with the distance from a border, so H is made from that. A low γτ needs
the plain potentials, whose sources are just the currents that the labels and the guesses feed in.
"""

from dataclasses import dataclass

import numpy as np

from ..graphs.graph import Graph
from ..linalg.products import multiply
from .potentials import Potentials

#: Y is made for no lower γτ/√l than the first of these. By the second, H is a logarithm.
_LOW, _HIGH = 1e3, 1e4
#: The potential under which that logarithm levels off.
_FAINT = 1e-3


@dataclass(frozen=True, eq=False)
class Sources:
    """A label matrix, and the optimum that it was made for.

    Attributes
    ----------
    Y : ndarray of shape (n, c)
    mixes : ndarray of shape (c, c), or None
        For one class against the rest: each problem's labels as a mixture of Y's columns.
    H : ndarray of shape (c, n)
    rho : float
    scores : ndarray of shape (n, c)
        H without the part that all classes share.
    """

    Y: np.ndarray
    mixes: np.ndarray | None
    H: np.ndarray
    rho: float
    scores: np.ndarray


def made_for(gamma: float, tau_factor: float | None) -> tuple[float, float | None]:
    """Return the γ, and τ/√l or None without the constraint, that Y is made for at these."""
    if gamma * (tau_factor or 1) >= _LOW:
        return gamma, tau_factor
    return _LOW, tau_factor and 1.0


def make_sources(
    graph: Graph,
    potentials: Potentials,
    rows: np.ndarray,
    gamma: float,
    tau_factor: float | None,
    separate: bool,
) -> Sources:
    """Return Y for the labelled ``rows``. If ``separate``, each class stands against the rest."""
    norm = np.sqrt(len(rows))
    faint = _FAINT * max(_HIGH / (gamma * (tau_factor or 1)), 1) ** 4
    H, flow = graph.stage(("flow", potentials, faint), lambda: _flow(graph, potentials, faint), 1)
    if tau_factor is None:
        Y = gamma * flow + H
        scale = norm / np.linalg.norm(Y)
        return Sources((scale * Y).T, None, scale * H, -1.0, H.T)
    tau, distance = tau_factor * norm, _distance(graph, rows) / tau_factor
    if separate:
        mixes = 2 * np.eye(len(H)) - 1
        mixed = mixes @ H
        scales = tau / np.linalg.norm(mixed, axis=1, keepdims=True).clip(min=1e-300)
        mixes *= scales
        mixed *= scales
        return Sources((gamma * flow + distance * H).T, mixes, mixed, -distance, mixed.T)
    # Y is no longer than 0/1 labels are. A response that all classes share makes up the rest of τ.
    scale = tau / max(np.linalg.norm(H), tau_factor * gamma * np.linalg.norm(flow))
    live, shared = H.any(axis=1), graph.root_degrees * H.any(axis=0)
    shared /= np.linalg.norm(shared) * np.sqrt(live.sum())
    scores, H = H.T, scale * H
    along = (H @ shared).sum()
    level = np.sqrt(max(along**2 + tau**2 - np.linalg.norm(H) ** 2, along**2)) - along
    H += level * np.outer(live, shared)
    return Sources((gamma * scale * flow + distance * H).T, None, H, -distance, scores)


def _flow(graph: Graph, potentials: Potentials, faint: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the potentials' logarithms as rows of H, and Q applied to them."""
    H = np.log1p(potentials.values.T / faint)
    # Every point's responses get the same sum, as its potentials have.
    live, sums = H.any(axis=1), H.sum(axis=0)
    H += np.outer(live / live.sum(), (sums > 0) * np.log1p(1 / faint) - sums)
    H *= graph.root_degrees
    return H, multiply(graph.Q, H)


def _distance(graph: Graph, rows: np.ndarray) -> float:
    """Return the −ρ that 0/1 labels of one class would have at a large γ and τ = √l."""
    parts = graph.components
    pulls = np.bincount(parts[rows], graph.root_degrees[rows], parts.max() + 1)
    share = (pulls**2 / np.bincount(parts, graph.degrees)).sum() / len(rows)
    # A label with next to no edges counts as an ordinary one.
    return float(np.sqrt(max(share, 1e-2 / len(parts))))
