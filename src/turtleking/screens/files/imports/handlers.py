"""Games on their way in. A backup is stored at once, and typed sheets after a preview."""

from collections import Counter
from contextlib import suppress

from turtleking.access.rights import Right, require
from turtleking.clubs import clubs
from turtleking.clubs.merging import Outcome
from turtleking.clubs.undoing import with_id
from turtleking.formats import backup_link
from turtleking.formats.backup import LARGEST_BACKUP, is_json
from turtleking.formats.sheets import read_grids
from turtleking.imports import backups, parts, sheets, undoing
from turtleking.rules import Malformed
from turtleking.rules.errors import translatable
from turtleking.screens import forms
from turtleking.screens.files.imports import form
from turtleking.screens.files.imports.preview import Preview, preview_of
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Club, long_work
from turtleking.store.keys import digest

_SHORT = 5000  # Bytes of a file. That is about one evening's sheets.


async def files(request: Request) -> Response:
    """A preview whose import was refused is shown again."""
    if request.posted and request.text("store"):
        with suppress(Malformed):
            return (await _preview(request)).page()
    last = await undoing.find(request.tx)
    club = None
    if address := request.text("club"):
        await require(request.tx, Right.MEMBER, club := await clubs.at_address(request.tx, address))
    return request.page("files/imports/files.html", largest=LARGEST_BACKUP, last=last, club=club)


async def read_or_store(request: Request) -> Response:
    if not request.text("grid"):
        return await _read(request)
    shown = await _preview(request)
    return await _store(request, shown) if request.text("store") else shown.page()


async def preview(request: Request) -> Response:
    """The preview as it is typed in."""
    return (await _preview(request)).page(layout="frame/bare.html")


async def undo(request: Request) -> Response:
    undone = await undoing.undo(request.tx, request.text("import"))
    club = await request.tx.get(Club, undone.changes[0].club)
    return redirect(f"/c/{club.look}/games" if club and club.erase_at is None else "/")


async def _read(request: Request) -> Response:
    """A file and a pasted sheet are read together, as two tabs."""
    upload, pasted = request.upload or b"", request.text("pasted")
    # What is packed, as a workbook and a link are, may hold any amount.
    is_packed = upload.startswith(b"PK") or bool(request.text("link"))
    long_work.begin(is_packed or len(upload) + len(pasted) > _SHORT)
    if link := request.text("link"):
        upload = backup_link.unpack(link)
    typed = pasted.encode("utf-8-sig", errors="replace")  # The mark leaves nothing to guess.
    given = [raw for raw, content in ((upload, upload), (typed, pasted)) if content.strip()]
    if not given:
        raise Malformed(translatable("Choose a file that is not empty, or paste a sheet."))
    if not any(map(is_json, given)):
        grids = [grid for raw in given for grid in read_grids(raw)]
        return (await preview_of(request, grids)).page()
    if given[1:]:
        raise Malformed(translatable("A backup must come alone. Take the pasted text out first."))
    document = backups.read_backup(given[0])
    return await _imported(request, *await backups.restore(request.tx, document))


async def _preview(request: Request) -> Preview:
    long_work.begin(len(request.text("grid")) + len(request.text("grids")) > _SHORT)
    return await preview_of(request, form.grids(request))


async def _store(request: Request, shown: Preview) -> Response:
    shown.check()
    tx, club = request.tx, await shown.club.stored(request)
    # The same form sent twice stores once, also the games that are wanted although they are known.
    form_id, anyway = digest(request.key, repr(sorted(request.fields.items()))), set[int]()
    if not await with_id(tx, form_id):
        tx.id, anyway = form_id, shown.anyway
    replace = request.text("replace") == "yes"
    counts = await sheets.store(tx, club, shown.plan, forms.today(request), replace, anyway)
    await sheets.remember(tx, shown.outline, shown.answers)
    return await _imported(request, counts, [club])


async def _imported(request: Request, counts: Counter[str], into: list[Club]) -> Response:
    await parts.commit(request.tx)
    has_new = any(counts[each] for each in (Outcome.ADDED, backups.RESTORED, backups.COPIED))
    undo = request.tx.id if has_new else ""
    return request.page("files/imports/imported.html", outcomes=counts, clubs=into, import_id=undo)
