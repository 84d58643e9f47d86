"""The mathematics of Volume Lab, as scikit-learn estimators and plain functions."""
