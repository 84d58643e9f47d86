"""The volume approximation, and the paper's bounds on stability and accuracy."""

from math import hypot, inf, sqrt
from typing import Any

import numpy as np
from sklearn.utils import check_array

from .core.checks import check_columns, check_number, check_relations, check_symmetric
from .core.errors import InputError


def volume(H: Any, Q: Any, P: Any = None) -> float:
    """Return V(H) = tr(HᵀQHP) / ‖H‖², which is small where H's labelling has a large volume.

    Parameters
    ----------
    H : array-like of shape (n, c) or (n,)
    Q : array-like or sparse matrix of shape (n, n)
    P : array-like of shape (c, c), optional

    Examples
    --------
    >>> Q = [[1, -0.5], [-0.5, 1]]
    >>> volume([1, 1], Q), volume([1, -1], Q)
    (0.5, 1.5)
    """
    H = check_columns("H", H)
    Q = check_symmetric("Q", check_array(Q, accept_sparse="csr", input_name="Q"))
    if Q.shape[0] != len(H):
        raise InputError(f"Q has {Q.shape[0]} rows, but H has {len(H)}.")
    if not H.any():
        raise InputError("V(H) is not defined for H = 0.")
    H = H / abs(H).max()
    return float(np.vdot(Q @ H, H @ check_relations(P, H.shape[1])) / np.vdot(H, H))


def stability_bound(
    Y: Any, other_Y: Any, rho: float = -1.0, other_rho: float = -1.0, pole: float = 0.0
) -> float:
    """Return Theorem 3's bound on ‖H − H′‖, the change in the optimum between two label matrices.

        ‖Y − Y′‖ / C + |ρ − ρ′| min(‖Y‖, ‖Y′‖) / C²,  with C = pole − max(ρ, ρ′)

    Parameters
    ----------
    Y, other_Y : array-like of shape (n, c)
    rho, other_rho : float
        The two optima's ρ. The default is that of unconstrained MAVR.
    pole : float
        The smallest eigenvalue of γ P⊗Q, which is zero for a Laplacian.

    Returns
    -------
    float
        Infinite in the hard case, where the theorem's assumption fails.
    """
    Y, other_Y = check_columns("Y", Y), check_columns("other_Y", other_Y)
    if Y.shape != other_Y.shape:
        raise InputError(f"Y and other_Y differ in shape: {Y.shape} and {other_Y.shape}.")
    margin = pole - max(rho, other_rho)
    if margin <= 0:
        return inf
    smaller = min(np.linalg.norm(Y), np.linalg.norm(other_Y))
    return float(np.linalg.norm(Y - other_Y) / margin + abs(rho - other_rho) * smaller / margin**2)


def error_bound(truth_norm: float, truth_volume: float, noise: float, gamma: float) -> float:
    """Return Theorem 4's bound on the root mean square of ‖H − H*‖, for unconstrained MAVR.

        √(γ V(H*) ‖H*‖² / 4 + noise²)

    The paper's equation (20) omits γ, and then fails for γ > 1.

    Parameters
    ----------
    truth_norm, truth_volume : float
        ‖H*‖ and V(H*), for the true responses H*.
    noise : float
        √(l σₗ² + u σᵤ²), the root mean square of ‖Y − H*‖. The noise has mean zero.
    gamma : float
    """
    _check_sizes(truth_norm=truth_norm, truth_volume=truth_volume, noise=noise, gamma=gamma)
    return hypot(sqrt(gamma * truth_volume) * truth_norm / 2, noise)


def constrained_error_bound(
    truth_norm: float,
    truth_volume: float,
    noise: float,
    gamma: float,
    *,
    tau: float,
    label_norm: float,
    margin: float,
    pole: float = 0.0,
) -> float:
    """Return Theorem 4's bound on the mean of ‖H − H*‖, for constrained MAVR.

    The first term of the paper's equation (19) takes the bias to peak at Q's smallest eigenvalue,
    and so vanishes for a Laplacian. Here it is the true peak, max √(γλ) / (λ − ρ) over λ ≥ pole.

    Parameters
    ----------
    truth_norm, truth_volume, noise, gamma : float
        As in `error_bound`.
    tau : float
    label_norm : float
        A bound on ‖Y‖: the paper's √l.
    margin : float
        The paper's C: every draw's ρ is at most ``pole - margin``.
    pole : float
        The smallest eigenvalue of γ P⊗Q, which is zero for a Laplacian.
    """
    _check_sizes(truth_norm=truth_norm, truth_volume=truth_volume, noise=noise, gamma=gamma)
    _check_sizes(label_norm=label_norm, margin=margin, pole=pole)
    check_number("tau", tau)
    if not margin:
        return inf
    peak = max(pole, margin - pole)
    bias = sqrt(gamma * peak * truth_volume) / (peak - pole + margin)
    drift = max(label_norm / tau - pole - 1, pole - margin + 1) / margin
    return (bias + drift) * truth_norm + noise / margin


def _check_sizes(**sizes: float) -> None:
    for name, value in sizes.items():
        check_number(name, value, zero=True)
