"""Showing a link to this server, ready to be copied."""

import streamlit as st

# Streamlit shows the copy button only under the pointer, where few would look for it.
_STYLE = """<style>
[class*="st-key-address"] [data-testid="stCode"] > div { opacity: 1; visibility: visible; }
[class*="st-key-address"] pre { overflow: hidden; }
</style>"""


def show_address(ending: str, key: str) -> None:
    """Show the page's own address, followed by a query or a fragment."""
    st.html(_STYLE)
    with st.container(key=f"address-{key}"):
        st.code(f"{(st.context.url or '').rstrip('/')}/{ending}", language=None)
