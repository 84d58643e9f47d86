from volumelab.dashboard.cli.progress import Progress


def test_a_stage_that_counts_its_steps_gets_a_line_every_two_seconds(monkeypatch, capsys):
    clock = iter(step / 100 for step in range(1000))
    monkeypatch.setattr("volumelab.dashboard.cli.progress.time.monotonic", lambda: next(clock))
    progress = Progress(quiet=False)
    for step in range(700):
        progress(f"Solving: iteration {step}")
    progress("Writing")
    monkeypatch.undo()
    seconds = [line[1:6].strip() for line in capsys.readouterr().err.splitlines()]
    assert seconds == ["2.0", "4.0", "6.0", "7.0"]
