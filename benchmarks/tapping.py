"""Times taps inside the page: from the finger to the frames that show them."""

import time
from functools import cache
from random import Random
from typing import NamedTuple

NAMES = "Anna Bo Carl Dea Emil Freja"
TAPS = 100
FINGER_DOWN = 0.06

# A message sent from an animation frame arrives once that frame has been painted.
AFTER_PAINT = """(then) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => then(performance.now());
    port2.postMessage(null);
})"""

_STOPWATCH = f"""() => {{
    const version = () => document.getElementById("page").dataset.version;
    const [before, painted] = [version(), () => new Promise({AFTER_PAINT})];
    const next = (type) => new Promise((then) => addEventListener(type, then, {{ once: true }}));
    const paintedOnce = (isThere) => new Promise((resolve, reject) => {{
        setTimeout(reject, 30_000, "The tap was not recorded.");
        const changes = new MutationObserver(() => {{
            if (!isThere()) return;
            changes.disconnect();
            resolve(painted());
        }});
        changes.observe(document.body, {{ subtree: true, childList: true, attributes: true }});
    }});
    window.tapTook = Promise.all([
        next("pointerdown").then(async (landed) => (await painted()) - landed.timeStamp),
        next("pointerup"),
        paintedOnce(() => version() !== before || document.querySelector("[data-was]")),
        paintedOnce(() => version() !== before),
    ]).then(([lit, lifted, ...times]) => [lit, ...times.map((at) => at - lifted.timeStamp)]);
}}"""

# A deal takes longer to play than the last one's animations, or a double tap.
_AT_REST = """async () => {
    await new Promise((resolve) => setTimeout(resolve, 750));
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
}"""


class Took(NamedTuple):
    """Milliseconds from landing to the lit button, and from lifting to the deal, then stored."""

    answered: float
    shown: float
    stored: float


@cache
def _tools(page):
    return page.context.new_cdp_session(page)


def timed_tap(page, button, then_rest=True):
    """Playwright runs nothing in the page meanwhile."""
    button.scroll_into_view_if_needed()
    box, tools = button.bounding_box(), _tools(page)
    page.evaluate(_STOPWATCH)
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    tools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    time.sleep(FINGER_DOWN)
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    took = Took(*page.evaluate("tapTook"))
    if then_rest:
        page.evaluate(_AT_REST)
    return took


def stored(taps):
    return [tap.stored for tap in taps]


def taps_to_the_crown(page, random):
    while buttons := page.locator("#seats [data-tap=deal]").all():
        yield timed_tap(page, random.choice(buttons))


def taps_in_usual_games(phone):
    """Whole games with six players, so knock-outs and crownings count too."""
    random, times = Random(1), []
    while len(times) < TAPS:
        phone.start(NAMES).pause()
        times += taps_to_the_crown(phone.page, random)
    return times
