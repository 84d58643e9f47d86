"""What follows the picture when there is time: the chart, advice and suggestions."""

from typing import Any

import numpy as np

from ...solver.core.errors import ConvergenceError, InputError
from ...solver.suggestions import suggest_labels, suggest_unknown_count
from ..analysis import explorer
from ..analysis.advice import advise
from ..analysis.discovery.columns import Columns
from ..analysis.shown import shown_panels
from ..analysis.solving import Outcome, Results
from ..figures import curves
from ..figures.explorer import figure as explorer_figure
from ..scene.classes import default_name
from ..scene.look import Look
from .changes import Changes
from .inspection import image_of

_SUGGESTIONS = 3
_GAMMAS, _TAU_FACTORS = np.geomspace(1, 1e9, 37), np.geomspace(0.1, 1e8, 37)


class Details:
    """Works for one connection, and returns only what that connection does not have yet."""

    def __init__(self) -> None:
        self.changes = Changes()

    def chart(self, results: Results, look: Look, settled: bool) -> dict[str, Any]:
        """Return the chosen chart. The explorer solves many times, so it waits for a drag's end."""
        leader, bavr = results.outcomes.get("MAVR"), results.outcomes.get("BAVR")
        if look.chart == "explorer" and not settled:
            return {}
        if not self.changes.fresh("chart", leader, bavr, look.chart, look.swept):
            return {}
        if leader is None:
            return {"chart": {"text": "The curves appear once MAVR has something to solve."}}
        if look.chart == "explorer":
            return {"chart": _explorer(results, look)}
        if look.chart == "g":
            return {"chart": _secular(leader, bavr)}
        return {"chart": _path(results, leader, look.chart)}

    def notes(self, results: Results, look: Look) -> dict[str, Any]:
        if look.discover:
            self.changes.forget()
            return {"advice": []}
        notes: dict[str, Any] = {}
        if self.changes.fresh("advice", results, look.enlarged):
            notes["advice"] = [
                {"text": advice.text, "remedy": advice.remedy_label, "edits": advice.edits}
                for advice in advise(results, list(shown_panels(results.scene, look).values()))
            ]
        leader = results.outcomes.get("MAVR") if results.scene.marks is None else None
        suggesting = leader if "suggestions" in look.overlays else None
        if self.changes.fresh("suggestions", suggesting, results.scene.classes):
            notes["suggestions"] = suggesting and _suggestions(results, suggesting)
        counting = leader if look.counting else None
        if self.changes.fresh("count", counting):
            notes["count"] = counting and suggest_unknown_count(counting.model).reason
        return notes


def estimate(results: Results, key: str) -> float | None:
    """Return a result's estimated accuracy, and have its probabilities ready for the tooltip."""
    outcome = results.outcomes[key]
    try:
        _ = outcome.probabilities
        return outcome.model.accuracy_
    except (InputError, ConvergenceError):
        return None


def _secular(leader: Outcome, bavr: Outcome | None) -> dict[str, Any]:
    model = leader.model
    text = "MAVR's ρ is the smallest root: in Theorem 2's bracket (shaded), left of the poles."
    if not model.constrained:
        text = "Without the constraint, MAVR takes ρ = −1 instead of the root of g."
    elif model.solution_.hard_case:
        text = "The hard case: g has no root left of its first pole, so ρ sits on that pole."
    roots = bavr.model.rho_.tolist() if bavr and hasattr(bavr.model, "rho_") else []
    return {"figure": curves.secular_figure(model.secular_, roots), "text": text}


def _path(results: Results, leader: Outcome, parameter: str) -> dict[str, Any]:
    secular, settings = leader.model.secular_, results.scene.settings
    if parameter == "gamma":
        symbol, title, values, now = "γ", "γ", _GAMMAS, settings.gamma
        rhos = secular.rho_path(gammas=values)
    else:
        symbol, title, values, now = "τ", "τ / √l", _TAU_FACTORS, settings.tau_factor
        rhos = secular.rho_path(taus=values * secular.tau / now)
    figure = curves.path_figure(title, values.tolist(), rhos.tolist(), (now, secular.rho))
    text = f"The constraint makes ρ adapt to {symbol}. The nearer to 0, the farther labels spread."
    if settings.label_weighting == "balanced":
        text += " This is for the present Y, which Robust remakes as the sliders move."
    return {"figure": figure, "text": text}


def _explorer(results: Results, look: Look) -> dict[str, Any]:
    ids = set(results.outcomes["MAVR"].class_ids.tolist())
    if not look.swept or not ids.issuperset(np.ravel(look.swept).tolist()):
        return {"text": "Give each class of this entry a label, or mark it unknown, to sweep it."}
    figure = explorer_figure(explorer.sweep(results, look.swept))
    return {
        "figure": figure,
        "swept": look.swept,
        "text": "Class sizes are in the classes' colours. A click or the arrow keys apply a P.",
    }


def _suggestions(results: Results, leader: Outcome) -> list[dict[str, Any]]:
    scene, columns = results.scene, Columns(results.scene)
    return [
        {
            "at": scene.shown[row].tolist(),
            "row": row,
            "classId": leader.predicted[row],
            "name": default_name(scene.classes, known=True),
            "facts": [columns.title(row), *columns.glimpse(row)],
            "image": image_of(scene, row),
        }
        for row in suggest_labels(leader.model, _SUGGESTIONS)
    ]
