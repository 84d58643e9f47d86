"""The dashboard's server: ``streamlit run dashboard/app.py``."""

import gc
import sys
from pathlib import Path

import streamlit as st
from streamlit.config import on_config_parsed
from threadpoolctl import threadpool_limits

from volumelab.dashboard.live.hosts import admit_printed_addresses
from volumelab.dashboard.live.server import routes

# Visitors' problems are small and run side by side: more BLAS threads would only wait.
threadpool_limits(1, user_api="blas")
# Keep the garbage collector from walking the libraries' objects in the middle of a drag.
gc.freeze()
# An edit or a picture changes threads several times, and each time waits this long for a solve.
sys.setswitchinterval(0.0005)
# Streamlit reads its settings anew whenever one of their files changes.
admit_printed_addresses()
on_config_parsed(admit_printed_addresses, force_connect=True)

app = st.App(
    Path(__file__).with_name("page.py"), routes=routes(st.get_option("server.baseUrlPath"))
)
