"""Games on their way in. A backup is stored at once, and typed sheets after a preview."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from turtleking.clubs import undoing
from turtleking.clubs.merging import Outcome
from turtleking.formats import backup_link
from turtleking.formats.backup import LARGEST_BACKUP, is_json
from turtleking.formats.sheets import read_grids
from turtleking.imports import backups, sheets
from turtleking.rules import Malformed, Refusal
from turtleking.rules.errors import translatable
from turtleking.screens import forms
from turtleking.screens.files.imports import form
from turtleking.screens.files.imports.preview import Preview, preview_of
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Club
from turtleking.store.keys import digest


class NothingToUndo(Refusal):
    code = "nothing_to_undo"
    text = translatable("That import cannot be undone now. Delete its games under All games.")


async def files(request: Request) -> Response:
    """A preview whose import was refused is shown again."""
    if request.posted and request.text("store"):
        with suppress(Malformed):
            return (await _preview(request)).page()
    last = await undoing.last_import(request.tx)
    added = [
        x
        for change in last
        for x in change.edits
        if x.before is None and x.kind in ("games", "results")
    ]
    count = sum(len(edit.ids) for edit in added)
    return request.page(
        "files/imports/files.html", largest=LARGEST_BACKUP, last=count and last[0].id, count=count
    )


async def read_or_store(request: Request) -> Response:
    if not request.text("grid"):
        return await _read(request)
    shown = await _preview(request)
    return await _store(request, shown) if request.text("store") else shown.page()


async def preview(request: Request) -> Response:
    """The preview as it is typed in."""
    return (await _preview(request)).page(layout="frame/bare.html")


async def undo(request: Request) -> Response:
    if not (changes := await undoing.with_id(request.tx, request.text("import"))):
        raise NothingToUndo
    await undoing.undo(request.tx, changes)
    club = await request.tx.get(Club, changes[0].club)
    return redirect(f"/c/{club.look}/games" if club and club.erase_at is None else "/")


async def receive(request: Request) -> Response:
    """Where a link from `exports.send` leads."""
    return request.page("files/imports/receive.html")


async def _read(request: Request) -> Response:
    """A file and a pasted sheet are read together, as two tabs."""
    upload, pasted = request.upload or b"", request.text("pasted")
    if link := request.text("link"):
        upload = await request.db.in_thread(lambda: backup_link.unpack(link))
    typed = pasted.encode("utf-8-sig", errors="replace")  # The mark leaves nothing to guess.
    given = [raw for raw, content in ((upload, upload), (typed, pasted)) if content.strip()]
    if not given:
        raise Malformed(translatable("Choose a file that is not empty, or paste a sheet."))
    if not any(map(is_json, given)):
        grids = await request.db.in_thread(lambda: [x for raw in given for x in read_grids(raw)])
        return (await preview_of(request, grids)).page()
    if given[1:]:
        raise Malformed(translatable("A backup must come alone. Take the pasted text out first."))
    document = await request.db.in_thread(lambda: backups.read_backup(given[0]))
    return _imported(request, *await backups.restore(request.tx, document))


async def _preview(request: Request) -> Preview:
    return await preview_of(request, await request.db.in_thread(lambda: form.grids(request)))


async def _store(request: Request, shown: Preview) -> Response:
    """The same form sent twice stores once."""
    shown.check()
    tx, club = request.tx, await shown.club.stored(request.tx)
    tx.id = digest(request.key, request.text("id")) if request.text("id") else tx.id
    wanted = (
        [] if await undoing.with_id(tx, tx.id) else [shown.sound.index(x) for x in shown.wanted]
    )
    replaced = shown.earlier if request.text("replace") == "yes" and wanted else []
    await sheets.store(
        tx, club, [x.typed for x in shown.sound], wanted, forms.today(request), replaced
    )
    await sheets.remember(tx, shown.outline, shown.answers)
    counts = Counter[str](
        {Outcome.ADDED: len(wanted), Outcome.UNCHANGED: len(shown.sound) - len(wanted)}
    )
    return _imported(request, +counts, [club], len(replaced))


def _imported(
    request: Request, counts: Counter[str], into: Sequence[Club], replaced: int = 0
) -> Response:
    has_new = any(counts[each] for each in (Outcome.ADDED, backups.RESTORED, backups.COPIED))
    import_id = request.tx.id if has_new else ""
    return request.page(
        "files/imports/imported.html",
        outcomes=counts,
        clubs=into,
        replaced=replaced,
        import_id=import_id,
    )
