"""A scene solved: tasks, results, regions, advice, the P explorer, palette and framing."""
