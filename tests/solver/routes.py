"""Putting a graph on a route that its size and shape would not choose."""

from dataclasses import replace

from volumelab.solver import Workspace

LARGE_ROUTES = ["factorisation", "iteration"]


def on_route(X, method, **changes):
    """Return a workspace of X whose default graph is solved by ``method``."""
    workspace = Workspace(X)
    graph = workspace.graph()
    graph.route = replace(graph.route, method=method, **changes)
    return workspace
