"""PVM's kernels, prototypes and losses."""
