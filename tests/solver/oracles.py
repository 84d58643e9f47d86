"""Plain dense mathematics to test the solver against. None of it uses the solver."""

import numpy as np
from scipy import optimize, sparse

P5 = np.array([[1, 0.5, 0.5], [0.5, 1, 0], [0.5, 0, 1]])


def dense(matrix):
    return matrix.toarray() if sparse.issparse(matrix) else np.asarray(matrix)


def laplacian(W):
    """Return I − D^-½ W D^-½, sparse if W is."""
    scale = sparse.diags_array(np.asarray(W.sum(axis=1)).ravel() ** -0.5)
    Q = sparse.eye_array(W.shape[0]) - scale @ W @ scale
    return sparse.csr_array(Q) if sparse.issparse(W) else np.asarray(Q)


def path(weights):
    W = sparse.diags_array([weights, weights], offsets=[1, -1], dtype=float)
    return laplacian(W.tocsr())


def system(Q, P, gamma, balance=0.0):
    """Return A = γ P⊗Q + γ′ C⊗11ᵀ."""
    n, c = Q.shape[0], len(P)
    return gamma * np.kron(P, dense(Q)) + balance * np.kron(np.eye(c) - 1 / c, np.ones((n, n)))


def residual(Q, Y, P, gamma, balance, H, rho):
    """Return ‖(A − ρI)h − y‖ without forming A."""
    totals = H.sum(axis=0)
    return np.linalg.norm(gamma * (Q @ H) @ P + balance * (totals - totals.mean()) - rho * H - Y)


def assert_optimal(solution, Q, Y, P, gamma, tau, balance=0.0, tolerance=1e-9):
    """Check the certificate of the global optimum: stationary, on the sphere, ρ ≤ λ_min(A)."""
    eigenvalues = np.linalg.eigvalsh(system(Q, P, gamma, balance))
    rounding = 1e-13 * eigenvalues[-1]
    found = residual(Q, Y, P, gamma, balance, solution.H, solution.rho)
    assert found <= tolerance * np.linalg.norm(Y) + rounding * tau
    assert abs(found - solution.residual) <= 1e-12 * np.linalg.norm(Y) + rounding * tau
    np.testing.assert_allclose(np.linalg.norm(solution.H), tau, rtol=1e-10)
    assert solution.rho <= eigenvalues[0] + rounding


def dense_optimum(Q, Y, P, gamma, tau, balance=0.0):
    """Return H and ρ from the eigenvectors of all of A. Not for the hard case."""
    values, vectors = np.linalg.eigh(system(Q, P, gamma, balance))
    z, gaps = vectors.T @ Y.ravel("F"), values - values[0]
    top = 2 * np.linalg.norm(z) / tau
    exponent = optimize.brentq(
        lambda t: np.linalg.norm(z / (gaps + top * np.exp(t))) - tau, -60, 0, xtol=1e-14
    )
    distance = top * np.exp(exponent)
    return (vectors @ (z / (gaps + distance))).reshape(Y.shape, order="F"), values[0] - distance


def random_relations(c, rng):
    factor = rng.normal(size=(c, c))
    return factor @ factor.T / c + 0.1 * np.eye(c)


def reveal(truth, per_class=1, classes=None, seed=0):
    """Return y with a few random labels in each of ``classes``."""
    rng, y = np.random.default_rng(seed), np.full(len(truth), -1)
    for label in np.unique(truth) if classes is None else classes:
        y[rng.choice(np.flatnonzero(truth == label), per_class, replace=False)] = label
    return y
