"""Files on their way in, through the screens."""

import html
import re

_FIELD = re.compile(r'<input(?: type="(hidden|radio)")?(?: id="[^"]*")? name="([^"]+)"([^>]*)>')
_CHOSEN = re.compile(
    r'<select[^>]* name="([^"]+)">(?:(?!</select).)*?value="([^"]*)" selected', re.DOTALL
)


def form(page):
    """What the page's form would send, with no box ticked."""
    fields = dict(_CHOSEN.findall(page.body))
    for kind, name, rest in _FIELD.findall(page.body):
        if kind != "radio" or "checked" in rest:
            fields[name] = html.unescape((re.search(r'value="([^"]*)"', rest) or ["", ""])[1])
    return fields


async def store(phone, preview, **changes):
    return await phone.post("/files", **form(preview) | changes, store="yes")


async def take_in(phone, text, **changes):
    return await store(phone, await phone.post("/files", pasted=text), **changes)


async def undo(phone, page):
    """Presses the page's button that undoes an import."""
    import_id = re.search(r'name="import" value="(.*?)"', page.body)[1]
    return await phone.post("/files/undo", **{"import": import_id})


async def backup_of(phone, path=""):
    return (await phone.get(f"{path}/backup.json")).body
