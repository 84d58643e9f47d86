"""What a user takes away: the results table, figures and a script."""
