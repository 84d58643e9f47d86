"""Checks, labels, row order, copies, cached stages, and the step from scores to classes."""
