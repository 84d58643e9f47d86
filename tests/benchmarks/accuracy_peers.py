"""The peers of the accuracy benchmark, each at its own defaults unless its name says otherwise.

A peer is a function from labels y, and the number of classes without one, to predictions. What
does not depend on the labels is computed once, when it is first needed.
"""

import random
import warnings
from functools import cache, cached_property

import graphlearning
import igraph
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.metrics import pairwise_distances_argmin_min
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.semi_supervised import LabelSpreading

NEIGHBOURS, LEIDEN_NEIGHBOURS = 10, 15
SIMPLE = ("1-NN", "5-NN", "LabelSpreading kNN")


class Peers:
    def __init__(self, X):
        self.X = X
        self.communities, self.spectral = cache(self._communities), cache(self._spectral)
        self.methods = {
            "1-NN": lambda y, _: self.nearest(y, 1),
            "5-NN": lambda y, _: self.nearest(y, 5),
            "LabelSpreading": lambda y, _: self.spreading(y),
            "LabelSpreading kNN": lambda y, _: self.spreading(
                y, kernel="knn", n_neighbors=NEIGHBOURS, alpha=0.99, max_iter=2000
            ),
            "Laplace": lambda y, _: self.graph_learning(y, graphlearning.ssl.laplace),
            "Poisson": lambda y, _: self.poisson(y),
            "random walk": lambda y, _: self.graph_learning(y, graphlearning.ssl.randomwalk),
            "seeded k-means": self.seeded_kmeans,
            "spectral clustering": lambda y, hidden: matched(self.spectral(_count(y, hidden)), y),
            "Leiden": lambda y, _: voted(self.communities(1.0), y),
            "Leiden, told the count": lambda y, hidden: matched(self.told(_count(y, hidden)), y),
        }

    def predict(self, name, y, hidden):
        with warnings.catch_warnings(action="ignore"):
            return self.methods[name](y, hidden)

    @cached_property
    def neighbours(self):
        return NearestNeighbors(n_neighbors=LEIDEN_NEIGHBOURS + 1).fit(self.X).kneighbors(self.X)

    @cached_property
    def W(self):
        distances, indices = (found[:, : NEIGHBOURS + 1] for found in self.neighbours)
        return graphlearning.weightmatrix.knn(self.X, NEIGHBOURS, knn_data=(indices, distances))

    def nearest(self, y, k):
        model = KNeighborsClassifier(min(k, np.count_nonzero(y >= 0)))
        return model.fit(self.X[y >= 0], y[y >= 0]).predict(self.X)

    def spreading(self, y, **parameters):
        model = LabelSpreading(**parameters).fit(self.X, y)
        return _decide(model.label_distributions_, model.classes_)

    def poisson(self, y):
        # The default solver diverges on a graph in several pieces.
        whole = connected_components(self.W, return_labels=False) == 1
        solver = "conjugate_gradient" if whole else "gradient_descent"
        return self.graph_learning(y, graphlearning.ssl.poisson, solver=solver)

    def graph_learning(self, y, method, **parameters):
        rows = np.flatnonzero(y >= 0)
        classes, codes = np.unique(y[rows], return_inverse=True)
        if classes.size == 1:
            return np.full(y.size, classes[0])
        return _decide(method(self.W, **parameters).fit(rows, codes), classes)

    def seeded_kmeans(self, y, hidden):
        """Start known classes at their labels' means, and the others as k-means++ would."""
        classes, draws = np.unique(y[y >= 0]), np.random.default_rng(0)
        centres = [self.X[y == known].mean(axis=0) for known in classes]
        for _ in range(hidden):
            squares = pairwise_distances_argmin_min(self.X, np.array(centres))[1] ** 2
            centres.append(self.X[draws.choice(len(y), p=squares / squares.sum())])
        clusters = KMeans(len(centres), init=np.array(centres), n_init=1).fit_predict(self.X)
        return np.r_[classes, y.max() + 1 + np.arange(hidden)][clusters]

    def _spectral(self, count):
        options = {"affinity": "nearest_neighbors", "n_neighbors": NEIGHBOURS, "random_state": 0}
        return SpectralClustering(count, **options).fit_predict(self.X)

    def _communities(self, resolution):
        indices = self.neighbours[1]
        edges = np.c_[np.arange(len(indices)).repeat(LEIDEN_NEIGHBOURS), indices[:, 1:].ravel()]
        random.seed(0)
        graph = igraph.Graph(len(indices), edges).simplify()
        return np.array(graph.community_leiden("modularity", resolution=resolution).membership)

    def told(self, count):
        """Return the communities at the resolution that gives nearest to ``count`` of them."""
        tried = [self.communities(resolution) for resolution in np.geomspace(0.005, 4, 24)]
        return min(tried, key=lambda found: abs(found.max() + 1 - count))


def _count(y, hidden):
    return len(np.unique(y[y >= 0])) + hidden


def _decide(scores, classes):
    """Take each row's best class, or -1 where the row is all zeros or not finite."""
    evidence = np.isfinite(scores).all(axis=1) & scores.any(axis=1)
    return np.where(evidence, classes[scores.argmax(axis=1)], -1)


def _votes(clusters, y):
    votes = np.zeros((clusters.max() + 1, y.max() + 1))
    np.add.at(votes, (clusters[y >= 0], y[y >= 0]), 1)
    return votes


def voted(clusters, y):
    """Give each cluster the class that most of its labels have, or else a new number."""
    votes = _votes(clusters, y)
    fresh = y.max() + 1 + np.arange(len(votes))
    return np.where(votes.any(axis=1), votes.argmax(axis=1), fresh)[clusters]


def matched(clusters, y):
    """Give each known class the one cluster that its labels vote for, and the rest new numbers."""
    votes = _votes(clusters, y)
    rows, classes = linear_sum_assignment(votes, maximize=True)
    chosen = votes[rows, classes] > 0
    names = y.max() + 1 + np.arange(len(votes))
    names[rows[chosen]] = classes[chosen]
    return names[clusters]
