"""The paper's problem for any Q: the secular equation, and the subspaces that it is solved in."""
