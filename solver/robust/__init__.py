"""What is ours and not the papers': label weights, groups, seeds and novelty."""
