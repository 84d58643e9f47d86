"""The cards beside the map, without their portraits."""

from typing import Any

import numpy as np

from ...analysis.discovery.listing import Listing
from ...scene.edits.rows import fingerprint


def cards_of(listing: Listing) -> dict[str, Any]:
    """Return the groups to ask about, and the classes' sizes if there is a result."""
    scene, findings = listing.columns.scene, listing.findings
    if findings is None:
        return {"among": fingerprint(scene), "groups": [], "skipped": 0, "likely": 0, "sizes": None}
    unanswered = findings.unanswered(scene)
    return {
        "among": fingerprint(scene),
        "groups": [
            {
                "key": f"group {group.typical[0]}",
                "row": group.typical[0],
                "rows": group.rows.astype(np.int32),
                "reason": group.reason,
                "likely": bool(group.likely),
                "now": np.bincount(findings.outcome.predicted[group.rows] + 1).argmax() - 1,
                "finder": findings.finder(scene, group),
            }
            for group in findings.candidates(scene)
        ],
        "likely": sum(bool(group.likely) for group in unanswered),
        "skipped": len(findings.groups) - len(unanswered),
        "sizes": findings.sizes(),
    }
