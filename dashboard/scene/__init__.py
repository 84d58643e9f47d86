"""The scene: what a user has drawn, labelled and set, and the edits that change it."""
