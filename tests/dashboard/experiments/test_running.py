"""Trials in the background, in other processes, and on a Dask cluster."""

from threading import Event, Semaphore

import distributed
import joblib
import pandas as pd

from volumelab.dashboard.experiments import Experiment, sweep
from volumelab.dashboard.experiments.job import Job
from volumelab.dashboard.experiments.trials import workspace_for
from volumelab.dashboard.scene.gallery import generated_scene

RECORD = {"factor": "l", "value": 3, "method": "LGC", "error": 0.25}


def small_sweep():
    return sweep(generated_scene("touching", 90), ["MAVR", "PVM"], draws=4)


def endless(started):
    def trial():
        workspace = workspace_for([[0.0]])
        while True:
            started.set()
            workspace.report("Working")

    return trial


def test_a_job_gives_the_results_of_a_plain_run():
    job = Job(small_sweep)
    job.wait()
    assert (job.running, job.progress, job.failure) == (False, 1, None)
    pd.testing.assert_frame_equal(job.table(), small_sweep().run())


def test_an_endless_job_holds_up_no_other_and_stops_in_mid_trial_keeping_its_results(monkeypatch):
    monkeypatch.setattr("volumelab.dashboard.experiments.job._TURNS", Semaphore(1))
    started = Event()
    job = Job(lambda: Experiment([lambda: [RECORD], endless(started)]))
    assert started.wait(60)
    other = Job(lambda: Experiment([lambda: [RECORD]]))
    other.wait(60)
    assert other.progress == 1 and job.running
    job.stop.set()
    job.wait()
    assert (job.progress, job.failure, job.table()["error"].tolist()) == (0.5, None, [0.25])


def test_a_failure_becomes_a_message():
    refused = Job(lambda: sweep(generated_scene("moons", 10_001), ["Lap-RLS"]))
    broken = Job(lambda: Experiment([lambda: 1 / 0]))
    refused.wait(), broken.wait()
    assert refused.failure.startswith("Lap-RLS: ") and refused.table().empty
    assert "unexpectedly" in broken.failure


def test_a_dask_cluster_takes_the_trials_and_gives_the_same_results():
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        table = small_sweep().run()
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(executed.values()) > 0
    pd.testing.assert_frame_equal(table, small_sweep().run())
