"""Showing a link to this server, ready to be copied."""

import streamlit as st

# Streamlit shows the copy button only under the pointer, where few would look for it.
_STYLE = """<style>
[class*="st-key-address"] :is(pre, div, code) { line-height: 20px; }
[class*="st-key-address"] [data-testid="stCode"] > div { opacity: 1; visibility: visible; }
[class*="st-key-address"] pre {
  max-height: calc(3lh + 1.2rem); padding: 0 3rem 0 1rem; border-block: 0.6rem solid transparent;
  overflow-y: auto;
}
[class*="st-key-address"] code {
  display: block; word-break: break-all; -webkit-user-select: all; user-select: all;
}
</style>"""


def show_address(ending: str, key: str) -> None:
    """Show the page's own address, followed by a query or a fragment."""
    st.html(_STYLE)
    with st.container(key=f"address-{key}"):
        st.code(f"{(st.context.url or '').rstrip('/')}/{ending}", language=None, wrap_lines=True)
