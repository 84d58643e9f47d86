"""Lessons: guided steps over the playground, kept as TOML files (see docs/lessons.md)."""
