"""Mounting the canvas's modules, which the server hands out, as Streamlit components."""

from typing import Any

import streamlit as st

from ..live.server import PREFIX

_LOADER = """
export default async function (component) {{
  const base = location.pathname.replace(/[/]?$/, "/{prefix}/");
  const {{ mount }} = await import(new URL(base + "canvas/{path}", location.origin));
  mount(component);
}}
"""


def component(name: str, path: str) -> Any:
    """Return a component that calls the ``mount`` of the module at ``path``."""
    loader = _LOADER.format(prefix=PREFIX, path=path)
    return st.components.v2.component(name, js=loader, isolate_styles=False)
