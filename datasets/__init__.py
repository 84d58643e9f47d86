"""Point clouds: generators, bundled real data and users' tables."""
