"""The pages use only what iOS 15.0 and Chromium 85 have, or can do without."""

import pytest

from tests.screens.compatibility import (
    OLDEST,
    has,
    lacking_in_scripts,
    lacking_in_style,
    lacking_in_template,
    parse,
)
from turtleking.screens.assets import PACKAGE

DISPENSABLE_IN_STYLES = {
    # The browser draws its own ring, and before iOS 16.4 an outline has square corners.
    ":focus-visible",
    "outline",
    # The prefixed property stands beside it.
    "appearance",
    "user-select",
    # These mean nothing on a touch screen.
    "cursor: default",
    "cursor: pointer",
    "cursor: progress",
    "resize",
    # Polish.
    "accent-color",
    "css.at-rules.page",
    "text-wrap",
}
DISPENSABLE_IN_SCRIPTS = {
    # Each is looked for, or its failure is caught.
    ".audioSession",
    ".canShare",
    ".connection",
    ".hasBeenActive",
    ".released",
    ".saveData",
    ".share",
    ".userActivation",
    ".wakeLock",
    # A canvas has always had it. It is new on something else.
    ".font",
    # Only Android opens a menu on a long press of a button.
    "oncontextmenu",
    # iOS has it, but is wrong about the key that ends a composition.
    ".isComposing",
}


def sources(pattern):
    files = (file for folder in ("client", "screens") for file in (PACKAGE / folder).rglob(pattern))
    return [file.read_text("utf-8") for file in files]


def test_the_styles():
    assert set().union(*map(lacking_in_style, sources("*.css"))) == DISPENSABLE_IN_STYLES


def test_the_scripts():
    assert lacking_in_scripts(*sources("*.js")) == DISPENSABLE_IN_SCRIPTS


def test_the_templates():
    assert set().union(*map(lacking_in_template, sources("*.html"))) == set()


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (lacking_in_style, "ul:has(li) { color: red; }"),
        (lacking_in_style, "@media print { :is(a, b) { color: red; } }"),
        (lacking_in_style, "p:not(.a, .b) { color: red; }"),
        (lacking_in_style, "p { color: red; b { color: blue; } }"),
        (lacking_in_style, "@media (width < 20rem) { p { color: red; } }"),
        (lacking_in_style, "@layer base { p { color: red; } }"),
        (lacking_in_style, "p { height: calc(100dvh - 1rem); }"),
        (lacking_in_style, "p { inset: 0; }"),
        (lacking_in_style, "p { margin-inline: auto }"),
        (lacking_in_style, "p { aspect-ratio: 1; }"),
        (lacking_in_style, "p { overflow-wrap: anywhere; }"),
        (lacking_in_style, "p { display: flex; align-items: end; }"),
        (lacking_in_style, "p { color: color-mix(in srgb, red, blue); }"),
        (lacking_in_scripts, "AbortSignal.timeout(8000)"),
        (lacking_in_scripts, "form.requestSubmit()"),
        (lacking_in_scripts, "event.submitter"),
        (lacking_in_scripts, "taps.push({ at: 1 }); taps.at(-1)"),
        (lacking_in_scripts, "Object.hasOwn(tap, 'id')"),
        (lacking_in_scripts, "structuredClone(tap)"),
        (lacking_in_scripts, "addEventListener('scrollend', save)"),
        (lacking_in_scripts, "page.querySelector(`li:has(#${id})`)"),
        (lacking_in_scripts, "/(?<=a)b/"),
        (lacking_in_template, "<dialog></dialog>"),
        (lacking_in_template, '<div class="menu" popover></div>'),
    ],
)
def test_what_is_too_new_is_found(check, source):
    assert len(check(source)) == 1


def test_syntax_that_is_too_new_is_found():
    with pytest.raises(SyntaxError):
        lacking_in_scripts("await start()")


def test_the_message_for_older_browsers_is_shown_to_just_those():
    script = (PACKAGE / "client/too_old.js").read_text("utf-8")
    names = {node.get("name") for node in parse(script, edition=5, kind="script")}
    assert {"any", "BigInt64Array"} <= names
    signs = ("javascript.builtins.Promise.any", "javascript.builtins.BigInt64Array")
    for browser, (oldest,) in OLDEST.items():
        assert all(has(sign, browser, (oldest,)) for sign in signs)
        assert not all(has(sign, browser, (oldest - 1, 9)) for sign in signs)
