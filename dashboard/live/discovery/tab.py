"""Everything that the Discover tab shows, in the order in which it is wanted."""

import zlib
from collections.abc import Callable
from typing import Any

from ....solver.core.memo import Memo
from ...analysis.discovery.candidates import Findings
from ...analysis.discovery.columns import Columns
from ...analysis.discovery.listing import Listing
from ...analysis.discovery.portrait import Portrait, portray
from ...analysis.solving import Results
from ...exports.portrait import image_address, portrait_html, row_card
from ...scene.look import Inquiry, Look
from ..changes import Changes
from ..inspection import describe_point
from .atlas import Atlas
from .cards import cards_of
from .map_painter import MapPainter
from .subjects import Subject, group_subjects, subject_of
from .table import Pager

#: Estimating the accuracy solves several times more, which only this many rows do unnoticed.
_QUICK_ROWS = 5_000

Step = Callable[[], dict[str, Any]]


class Discovery:
    """Works for one connection, and returns only what that connection does not have yet.

    Call ``paint``, and then each of ``steps``, which are about the results last painted.
    """

    def __init__(self, wake: Callable[[], object]) -> None:
        self.changes, self.atlas = Changes(), Atlas(wake)
        self._map, self._pager = MapPainter(self.atlas, self.changes), Pager(self.changes)
        self._listing: Listing | None = None
        self._subject: Subject | None = None
        self._portraits, self._inquiry = Memo(), Inquiry()
        #: That of the last picture.
        self.epoch: int | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._cards, self._rows, self._afterthoughts, self._accuracy

    def paint(self, results: Results, look: Look, epoch: int) -> dict[str, Any]:
        scene, before, self.epoch = results.scene, self._listing, epoch
        self._inquiry = look.discover or Inquiry()
        outcome = results.outcomes.get("MAVR") if scene.marks is None else None
        findings = before.findings if before else None
        if outcome is not (findings and findings.outcome):
            findings = Findings(outcome) if outcome else None
        if before is None or before.columns.scene is not scene or before.findings is not findings:
            self._listing = Listing(Columns(scene), findings)
        if self.changes.fresh("data", scene.points, scene.source):
            self._portraits = Memo()
        return self._map.paint(results, self.listing, look, epoch)

    @property
    def listing(self) -> Listing:
        assert self._listing is not None
        return self._listing

    def hover(
        self, results: Results, at: tuple[float, float], row: int | None
    ) -> dict[str, Any] | None:
        """Return the facts about the row shown at this place on the map."""
        scene, outcome = self._map.scene, results.outcomes.get("MAVR")
        if scene is None or scene.points is not results.scene.points:
            return None
        point = describe_point(Results(scene), at, row)
        if point and outcome and scene.marks is None and row in range(len(scene.points)):
            given = (item for item in scene.classes if item.id == outcome.predicted[row])
            point["facts"][1:1] = [f"class {item.name}" for item in given]
        return point

    def _cards(self) -> dict[str, Any]:
        """The candidate groups, the classes' sizes, and the portrait of whichever is open."""
        columns, findings = self.listing.columns, self.listing.findings
        inquiry = self._inquiry
        news: dict[str, Any] = {}
        if self.changes.fresh("findings", self.listing):
            news["findings"] = cards_of(self.listing)
        if self.changes.fresh(
            "subject", self.listing, inquiry.selection, inquiry.tab, inquiry.opened
        ):
            subject = self._subject = subject_of(columns.scene, findings, inquiry)
            news["subject"] = subject and {
                "key": subject.key,
                "html": portrait_html(columns, self._portrait(subject)),
            }
        return news

    def _rows(self) -> dict[str, Any]:
        """The table, and the one row that is being looked at."""
        listing, inquiry, wanted = self.listing, self._inquiry, []
        if self._subject:
            wanted = [str(item.name) for item in self._portrait(self._subject).leading[:6]]
        keys = (key for key in (inquiry.colour, inquiry.sort) if key[:1] == ":" and key in listing)
        wanted += [key[1:] for key in keys]
        news = self._pager.page(listing, self._subject, inquiry, wanted)
        if self.changes.fresh("row", listing, inquiry.row, wanted):
            row, news["row"] = inquiry.row, None
            if row is not None and row < len(listing.columns.scene.points):
                keys = (key for key in ("class", "label") if key in listing)
                classes = {key: listing.values(key)[row] for key in keys}
                news["row"] = {"row": row, **row_card(listing.columns, row, wanted), **classes}
        return news

    def _afterthoughts(self) -> dict[str, Any]:
        """The gist of each group that is not open, and the number of suspect labels."""
        columns, findings = self.listing.columns, self.listing.findings
        if not self.changes.fresh("afterthoughts", self.listing):
            return {}
        gists = {
            group.key: {
                "text": self._portrait(group).headline,
                "images": [
                    image_address(columns, row) for row in self._portrait(group).examples[:5]
                ],
            }
            for group in group_subjects(columns.scene, findings)
        }
        return {
            "afterthoughts": {
                "gists": gists,
                "suspects": len(findings.suspects) if findings else 0,
            }
        }

    def _accuracy(self) -> dict[str, Any]:
        """The share of left-out labels that are predicted, or ``offered`` if it would take long."""
        findings, count = self.listing.findings, len(self.listing.columns.scene.points)
        wanted = count <= _QUICK_ROWS or self._inquiry.checking
        if not self.changes.fresh("accuracy", findings, wanted):
            return {}
        return {"trust": findings and (findings.outcome.model.accuracy_ if wanted else "offered")}

    def _portrait(self, subject: Subject) -> Portrait:
        rows, typical = subject.rows, subject.typical
        key = "portrait", len(rows), zlib.crc32(rows.tobytes()), subject.key
        return self._portraits.stage(key, lambda: portray(self.listing.columns, rows, typical), 40)
