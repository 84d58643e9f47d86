"""The peers of the accuracy benchmark, each at its own defaults unless its name says otherwise."""

import warnings

import graphlearning
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import SpectralClustering
from sklearn.neighbors import NearestNeighbors
from sklearn.semi_supervised import LabelSpreading

NEIGHBOURS = 10


def _decide(scores, classes):
    """Take each row's best class, or -1 where the row is all zeros or not finite."""
    evidence = np.isfinite(scores).all(axis=1) & scores.any(axis=1)
    return np.where(evidence, classes[scores.argmax(axis=1)], -1)


def peers_for(X):
    """Return each peer as a function from labels y to predictions, with its graph built once."""
    distances, indices = NearestNeighbors(n_neighbors=NEIGHBOURS + 1).fit(X).kneighbors(X)
    W = graphlearning.weightmatrix.knn(X, NEIGHBOURS, knn_data=(indices, distances))
    # Poisson learning's default solver diverges on a graph in several pieces.
    connected = connected_components(W, return_labels=False) == 1
    poisson_solver = "conjugate_gradient" if connected else "gradient_descent"

    def spreading(**parameters):
        def predict(y):
            with warnings.catch_warnings(action="ignore"):
                model = LabelSpreading(**parameters).fit(X, y)
            return _decide(model.label_distributions_, model.classes_)

        return predict

    def graph_learning(method, **parameters):
        def predict(y):
            rows = np.flatnonzero(y >= 0)
            classes, codes = np.unique(y[rows], return_inverse=True)
            if classes.size == 1:
                return np.full(y.size, classes[0])
            with warnings.catch_warnings(action="ignore"):
                return _decide(method(W, **parameters).fit(rows, codes), classes)

        return predict

    return {
        "LabelSpreading": spreading(),
        "LabelSpreading kNN": spreading(
            kernel="knn", n_neighbors=NEIGHBOURS, alpha=0.99, max_iter=2000
        ),
        "Laplace": graph_learning(graphlearning.ssl.laplace),
        "Poisson": graph_learning(graphlearning.ssl.poisson, solver=poisson_solver),
        "random walk": graph_learning(graphlearning.ssl.randomwalk),
    }


def spectral_clusters(X, count):
    """Cluster on the nearest-neighbour graph, given the true number of classes."""
    model = SpectralClustering(
        count, affinity="nearest_neighbors", n_neighbors=NEIGHBOURS, random_state=0
    )
    with warnings.catch_warnings(action="ignore"):
        return model.fit_predict(X)


def named_by_labels(clusters, y):
    """Give each known class the cluster that its labels vote for, and the others new numbers."""
    votes = np.zeros((clusters.max() + 1, y.max() + 1))
    np.add.at(votes, (clusters[y >= 0], y[y >= 0]), 1)
    rows, classes = linear_sum_assignment(votes, maximize=True)
    voted = votes[rows, classes] > 0
    names = y.max() + 1 + np.arange(len(votes))
    names[rows[voted]] = classes[voted]
    return names[clusters]
