"""The table under the map. Only the rows in sight are sent, however many there are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...analysis.discovery.listing import Listing
from ...exports.portrait import image_address
from ...scene.look import Inquiry
from ..changes import Changes
from .subjects import Subject

_PAGE = 80


class Pager:
    """Keeps the order of the listed rows, so that scrolling only reads their cells."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._rows: NDArray[np.integer] = np.empty(0, dtype=int)

    def page(
        self, listing: Listing, subject: Subject | None, inquiry: Inquiry, wanted: list[str]
    ) -> dict[str, Any]:
        """Return ``table``, and as ``lit`` the rows to pick out on the map, where they changed."""
        news: dict[str, Any] = {}
        fresh, search = self._changes.fresh, inquiry.search.strip()
        within = subject if inquiry.listed == "subject" else None
        if fresh(
            "order", listing, inquiry.listed, within, search, inquiry.sort, inquiry.descending
        ):
            rows = _listed(listing, within, inquiry)
            rows = listing.matching(rows, search) if search else rows
            if inquiry.sort in listing:
                rows = listing.ordered(rows, inquiry.sort, inquiry.descending)
            self._rows = rows
            everything = len(rows) == len(listing.columns.scene.points)
            outlined = within and within.key.startswith("group") and not search
            news["lit"] = None if everything or outlined else rows.astype(np.int32)
        if fresh("page", self._rows, inquiry.start, inquiry.row, inquiry.colour, wanted, listing):
            news["table"] = self._cells(listing, inquiry, wanted)
        return news

    def _cells(self, listing: Listing, inquiry: Inquiry, wanted: list[str]) -> dict[str, Any]:
        start = max(0, min(inquiry.start, len(self._rows) - _PAGE))
        rows = self._rows[start : start + _PAGE]
        place = np.flatnonzero(self._rows == inquiry.row)
        return {
            "total": len(self._rows),
            "start": start,
            "rows": rows.tolist(),
            "row": inquiry.row,
            "place": place[0] if len(place) else None,
            "images": [image_address(listing.columns, row) for row in rows],
            "columns": [
                {
                    "key": key,
                    "title": listing.title(key),
                    "kind": listing.kind(key),
                    "cells": listing.cells(key, rows),
                }
                for key in listing.keys(wanted, (inquiry.colour, inquiry.sort))
            ],
        }


def _listed(listing: Listing, subject: Subject | None, inquiry: Inquiry) -> NDArray[np.integer]:
    findings = listing.findings
    if inquiry.listed in ("next", "suspects"):
        if findings is None:
            return np.empty(0, dtype=int)
        return findings.to_label if inquiry.listed == "next" else findings.suspects
    if subject is None:
        return np.arange(len(listing.columns.scene.points))
    if subject.typical is None:
        return subject.rows
    return np.concatenate([subject.typical, subject.rows[~np.isin(subject.rows, subject.typical)]])
