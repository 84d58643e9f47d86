"""Figure 5's speed: ``python -m tests.benchmarks.figure5 [--draws N]``.

The baseline is the paper's Algorithm 1, run afresh for each method and setting on the same points
and labels: build Q, decompose it, bisect g(ρ), and recover H. BAVR's three problems share one
decomposition, which favours the baseline. Both sides run in this one process on one thread, a
draw of each in turn, and are timed by the processor's clock.

The time to the first plot is from starting the page's background job to having the figures of its
first results, on the wall clock. It leaves out the page's polling interval, and the browser.
"""

import argparse
import time

import numpy as np
from scipy.linalg import eigh
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_limits

from volumelab.dashboard.experiments import Experiment, figure5
from volumelab.dashboard.experiments.draws import Draw
from volumelab.dashboard.experiments.job import Job
from volumelab.dashboard.experiments.sweeps import (
    FIGURE5_FACTORS,
    FIGURE5_METHODS,
    figure5_scene,
    values_of,
)
from volumelab.dashboard.figures.experiments import factor_figure


def normalised_laplacian(points, sigma):
    W = np.exp(-cdist(points, points, "sqeuclidean") / (2 * sigma**2))
    np.fill_diagonal(W, 0)
    scale = 1 / np.sqrt(W.sum(axis=1).clip(1e-300))
    return np.eye(len(W)) - W * np.outer(scale, scale)


def smallest_root(poles, weights, tau):
    """Bisect Theorem 2's bracket for the root of g(ρ)."""
    low, high = poles[0] - np.sqrt(weights.sum()) / tau, poles[0]
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if weights @ (poles - middle) ** -2 < tau**2 else (low, middle)
    return low


def algorithm1(scene, method):
    """Return H for a scene with P = I, keeping nothing from any other call."""
    settings, labelled = scene.settings, scene.labels >= 0
    values, vectors = eigh(normalised_laplacian(scene.points, settings.sigma), driver="evd")
    poles, tau = settings.gamma * values, settings.tau_factor * np.sqrt(labelled.sum())
    Y = (scene.labels[:, None] == np.arange(3)).astype(float)
    Z = vectors.T @ (2 * Y - labelled[:, None] if method == "BAVR" else Y)
    if method == "BAVR":
        rho = np.array([smallest_root(poles, z**2, tau) for z in Z.T])
    else:
        rho = -1 if method == "LGC" else smallest_root(poles, (Z**2).sum(axis=1), tau)
    return vectors @ (Z / (poles[:, None] - rho))


def afresh(number):
    scene = figure5_scene()
    draw, errors = Draw(scene, 0, number, fresh=True), []
    for factor in FIGURE5_FACTORS:
        for value in values_of(scene, factor):
            changed = draw.scene(factor, value)
            for method in FIGURE5_METHODS:
                wrong = algorithm1(changed, method).argmax(axis=1) != changed.truth
                errors.append(wrong[changed.labels < 0].mean())
    return errors


def first_plot():
    start, job = time.perf_counter(), Job(lambda: figure5(10))
    while job.running and not job.progress:
        job.wait(0.02)
    for _, rows in job.table().groupby("factor"):
        factor_figure(rows).to_json()
    seconds = time.perf_counter() - start
    job.stop.set()
    job.wait()
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=10)
    draws = parser.parse_args().draws
    threadpool_limits(1)
    first, trials = first_plot(), figure5(draws).trials
    each, ours, theirs = len(trials) // draws, 0.0, 0.0
    for number in range(draws):
        start = time.process_time()
        Experiment(trials[number * each : (number + 1) * each]).run()
        middle = time.process_time()
        with np.errstate(all="ignore"):
            afresh(number)
        ours, theirs = ours + middle - start, theirs + time.process_time() - middle

    print("| Work | Ours | Algorithm 1 afresh | Ratio |\n|---|---|---|---|")
    print(f"| First plot | {first:.2f} s | | |")
    print(f"| All six sweeps | {ours:.1f} s | {theirs:.1f} s | {theirs / ours:.1f}× |")


if __name__ == "__main__":
    main()
