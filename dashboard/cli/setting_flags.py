"""A flag for each of the page's settings."""

import argparse
import re
from typing import Any

_SWITCH = {"action": argparse.BooleanOptionalAction}

#: For each field of `Settings`: its flags, and what argparse needs to know.
SETTING_FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    "mode": (
        "--mode",
        {"choices": ["robust", "published"], "help": "a preset of the rest (robust)"},
    ),
    "standardise": (
        "--standardise --standardize",
        {**_SWITCH, "help": "scale each feature to variance 1 (if their units differ)"},
    ),
    "graph": ("--graph", {"choices": ["knn", "gaussian", "local"], "help": "how rows are joined"}),
    "n_neighbors": (
        "--neighbours --neighbors",
        {"type": int, "metavar": "K", "help": "of each row, in the knn and local graphs"},
    ),
    "sigma": ("--sigma", {"type": float, "metavar": "X", "help": "the Gaussian graph's width"}),
    "metric": ("--metric", {"choices": ["euclidean", "cosine"], "help": "the graph's distance"}),
    "gamma": ("--gamma", {"type": float, "metavar": "X", "help": "the weight of smoothness"}),
    "tau_factor": (
        "--tau-factor",
        {
            "type": float,
            "metavar": "X",
            "help": "the size of the response, relative to its default",
        },
    ),
    "balance": ("--balance", {"type": float, "metavar": "X", "help": "the pull to equal classes"}),
    "constrained": ("--constrained", {**_SWITCH, "help": "hold the size of the response fixed"}),
    "label_weighting": (
        "--label-weighting",
        {"choices": ["balanced", "none"], "help": "how much each label counts"},
    ),
    "seeding": ("--seeding", {**_SWITCH, "help": "give each unknown class a row to start from"}),
    "share_seeds": ("--share-seeds", {**_SWITCH, "help": "give MAVR's seeds to other methods"}),
    "n_prototypes": ("--prototypes", {"type": int, "metavar": "M", "help": "how many PVM uses"}),
    "loss": ("--loss", {"choices": ["l2", "hinge"], "help": "PVM's loss"}),
}


def add_setting_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("settings (the mode's own unless given)").add_argument
    for name, (flags, details) in SETTING_FLAGS.items():
        add(*flags.split(), dest=name, **details)
    add(
        "--P",
        metavar="MATRIX",
        help='how classes relate: a preset such as P2, or rows such as "1,-0.5;-0.5,1", for the '
        "known classes in sorted order and then the unknown ones",
    )


def with_flags(message: str) -> str:
    """Rewrite the parameters that a solver's message names, such as graph="knn", as flags."""
    flags = {name: item[0].split()[0] for name, item in SETTING_FLAGS.items()}
    flags["n_unknown"] = "--unknown"

    def flag(match: re.Match[str]) -> str:
        name, value = match["name"], (match["value"] or "").strip("\"'")
        if not value:
            # Without a value, "graph" and "metric" are plain words.
            return flags[name] if "_" in name else name
        switches = {"True": flags[name], "False": flags[name].replace("--", "--no-")}
        return switches.get(value, f"{flags[name]} {value}")

    value = r"""["']\w+["']|[-+\w.]*\w"""
    return re.sub(
        rf"""(?<![\w"/])(?P<name>{"|".join(flags)})(=(?P<value>{value})|\b)""", flag, message
    )
