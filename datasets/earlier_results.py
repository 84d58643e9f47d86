"""The columns that an export added to a table which is now imported again."""

from collections.abc import Callable, Sequence

from . import names
from .profile import Profile
from .table import Table, quoted


def result_columns(titles: list[str]) -> list[str]:
    """Results come last. A ``score_maths`` or a ``confidence`` before them is the user's own."""
    tail = titles[titles.index("predicted") :] if "predicted" in titles else []
    results = [title for title in tail if names.RESULT.fullmatch(names.words(title))]
    return results if any(title.startswith("confidence") for title in results) else []


def resuming_notes(
    table: Table, labels: Sequence[str], profile: Callable[[str], Profile]
) -> list[str]:
    """Point out the page's answers, which an export adds beside the user's own labels."""
    given = [name for name in result_columns(table.names) if name.startswith("given_label")]
    if given and profile(given[-1]).labelled > sum(profile(name).labelled for name in labels):
        return [
            f"To go on from the earlier results, take the labels in {quoted(given[-1])} (--label)."
        ]
    return []
