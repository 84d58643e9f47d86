"""Showing one run: how far it is, what it was asked, and its results."""

import streamlit as st

from ..analysis.wording import in_page_words
from ..experiments.runs import Run
from ..experiments.trials import to_csv
from ..live.controls import title_of
from ..scene.model import Scene
from ..scene.storage import to_file
from .experiment_results import show_results
from .text import plain

_REFRESH_SECONDS = 0.8


def show_run(run: Run, scene: Scene) -> None:
    """Draw a run, and keep drawing it while it lasts. ``scene`` is the playground's."""
    if not run.is_of(scene):
        st.warning("These results are of an earlier scene. Press **Run** for the playground's.")
    running = run.job.running
    st.fragment(_watch, run_every=_REFRESH_SECONDS if running else None)(run, running)


def _watch(run: Run, was_running: bool) -> None:
    job, scene = run.job, run.scene
    running, table = job.running, job.table()
    if was_running and not running:
        st.rerun()
    whole = job.progress == 1
    with st.container(horizontal=True, vertical_alignment="center"):
        state = "Running" if running else "Finished" if whole else "Stopped"
        st.progress(job.progress, f"{state}: {int(100 * job.progress)}% of the trials")
        st.button("Cancel", icon=":material/stop:", disabled=not running, on_click=job.stop.set)
        st.download_button(
            "Download CSV" if whole else "Download CSV so far",
            lambda: to_csv(job.table()),
            run.file_name,
            icon=":material/download:",
            on_click="ignore",
            disabled=table.empty,
        )
        if scene is not None:
            name, icon = f"{run.scene_name}.json", ":material/download:"
            st.download_button(
                "Its scene", lambda: to_file(scene), name, icon=icon, on_click="ignore"
            )
    st.markdown(plain(_description(run)))
    if job.failure:
        st.error(plain(in_page_words(job.failure)))
    if not table.empty:
        show_results(table)
    st.caption("The whole run, from a terminal:")
    st.code(run.command, language=None, wrap_lines=True)


def _description(run: Run) -> str:
    draws = f"{run.draws} draw{'s' * (run.draws > 1)} with seed {run.seed}"
    if (scene := run.scene) is None:
        return draws
    labels = f"{len(scene.points):,} points and {scene.labelled.sum():,} labels"
    return f"{title_of(scene)}, {labels} ({run.scene_name}) · {draws}"
