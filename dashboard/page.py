"""The script that Streamlit runs for each visitor."""

from volumelab.dashboard.views.main import show

show()
