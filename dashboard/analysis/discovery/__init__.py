"""What Discover shows: candidate groups, what they are, and the rows behind them."""
