"""Times a gesture inside the page: from its last input event to the frame that shows the result."""

ARM = """([condition, limit]) => {
  const done = new Function(`return ${condition}`);
  let started = null;
  const events = ["pointerup", "input", "keydown", "wheel", "hashchange"];
  const note = (event) => (started = event.timeStamp);
  for (const name of events) addEventListener(name, note, true);
  window.elapsed = new Promise((resolve, reject) => {
    // A timeout set in a frame fires once that frame has been painted.
    const look = () => setTimeout(() => {
      if (started === null || !done()) return requestAnimationFrame(look);
      for (const name of events) removeEventListener(name, note, true);
      resolve(performance.now() - started);
    });
    requestAnimationFrame(look);
    setTimeout(() => reject(new Error(`Never true: ${condition}`)), limit);
  });
}"""
LIMIT_MS = 90_000
STAGE = "document.querySelector('[data-testid=stage]').dataset"


def timed(page, condition, gesture):
    """Return the milliseconds until the JavaScript expression ``condition`` is true on screen."""
    page.evaluate(ARM, [condition, LIMIT_MS])
    gesture()
    return page.evaluate("window.elapsed")


def until_repainted(stage, gesture):
    """Time a gesture from a page at rest, until the server's picture includes all of it."""
    painted = stage.settle().number("painted")
    stage.page.wait_for_timeout(150)
    return timed(stage.page, f"{STAGE}.painted > {painted} && {STAGE}.pending == 0", gesture)
