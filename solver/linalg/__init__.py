"""The regulariser Q, and solving with it: factorisations, iteration and multigrid."""
