"""From rows to a graph: neighbours, edge weights, the workspace and interpolation."""
