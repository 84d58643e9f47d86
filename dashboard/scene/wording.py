"""Refusals in the words of the page, for visitors who have never seen a parameter's name."""

from pydantic import ValidationError

#: The control that sets each field of an edit or of the settings.
CONTROLS = {
    "gamma": "γ smoothness",
    "tau_factor": "τ norm",
    "balance": "γ′ balance",
    "n_neighbors": "k neighbours",
    "sigma": "σ width",
    "graph": "Graph",
    "metric": "Distance",
    "label_weighting": "Label weights",
    "loss": "PVM's loss",
    "n_prototypes": "PVM's size",
    "mode": "Mode",
    "size": "Points",
    "noise": "Noise",
    "per_class": "Labels to reveal per class",
}
_SUBJECTS = {name: f"“{title}”" for name, title in CONTROLS.items()} | {
    "name": "A class's name",
    "entries": "An entry of P",
    "P": "An entry of P",
    **dict.fromkeys(("points", "path", "at", "to"), "A point's place"),
}
_RULES = {
    "greater_than": "must be more than {gt:,.10g}",
    "greater_than_equal": "must be at least {ge:,.10g}",
    "less_than": "must be less than {lt:,.10g}",
    "less_than_equal": "must be at most {le:,.10g}",
    "string_too_short": "cannot be empty",
    "string_too_long": "can have at most {max_length} characters",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "must be a number"),
}


def refused_edit(error: ValidationError) -> str:
    """Say which control was given a value that it cannot take, and what it can take."""
    fault = error.errors()[0]
    subject = next((_SUBJECTS[part] for part in fault["loc"][::-1] if part in _SUBJECTS), None)
    if subject is None or fault["type"] not in _RULES:
        return f"{subject or 'That change'} cannot be used as it is. Nothing has changed."
    return f"{subject} {_RULES[fault['type']].format(**fault.get('ctx', {}))}."
