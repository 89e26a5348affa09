"""Games on their way in. A backup is stored at once, and typed sheets after a preview."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from turtleking.access.rights import Right, require
from turtleking.clubs import clubs
from turtleking.clubs.merging import Outcome
from turtleking.clubs.undoing import with_id
from turtleking.formats import backup_link
from turtleking.formats.backup import LARGEST_BACKUP, is_json
from turtleking.formats.sheets import read_grids
from turtleking.formats.sheets.reading import NO_SHEET
from turtleking.imports import backups, parts, undoing
from turtleking.imports.apply import MOVED, REPLACED, apply
from turtleking.imports.plan import Plan, plan
from turtleking.rules import Malformed
from turtleking.rules.errors import translatable
from turtleking.screens.files.preview import form
from turtleking.screens.files.preview.preview import SHORT, page
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Club, long_work
from turtleking.store.keys import digest

_MEND_FIRST = translatable("Mend the marked cell first, or leave that game out.")
_ALL_LEFT_OUT = translatable("Every game is left out, so there is nothing to import.")
_LOOK_AGAIN = translatable("Choose what shall become of the earlier games, and import again.")


async def files(request: Request) -> Response:
    """A preview whose import was refused is shown again."""
    if request.posted and request.text("store"):
        with suppress(Malformed):
            return await page(request, await _plan(request))
    last = await undoing.find(request.tx)
    club = None
    if address := request.text("club"):
        await require(request.tx, Right.MEMBER, club := await clubs.at_address(request.tx, address))
    return request.page("files/imports/files.html", largest=LARGEST_BACKUP, last=last, club=club)


async def read_or_store(request: Request) -> Response:
    if not request.text("grid"):
        return await _read(request)
    return await (_store if request.text("store") else page)(request, await _plan(request))


async def preview(request: Request) -> Response:
    """The preview as it is typed in."""
    return await page(request, await _plan(request), layout="frame/bare.html")


async def reloaded(request: Request) -> Response:
    """Only the browser has the file, and sends it again."""
    return request.page("files/preview/reloaded.html")


async def undo(request: Request) -> Response:
    undone = await undoing.undo(request.tx, request.text("import"))
    club = await request.tx.get(Club, undone.club)
    return redirect(f"/c/{club.look}/games" if club and club.erase_at is None else "/")


async def _read(request: Request) -> Response:
    """A file and a pasted sheet are read together, as two tabs."""
    upload, pasted = request.upload or b"", request.text("pasted")
    # What is packed, as a workbook and a link are, may hold any amount.
    is_packed = upload.startswith(b"PK") or bool(request.text("link"))
    long_work.begin(is_packed or len(upload) + len(pasted) > SHORT)
    if link := request.text("link"):
        upload = backup_link.unpack(link)
    typed = pasted.encode("utf-8-sig", errors="replace")  # The mark leaves nothing to guess.
    given = [raw for raw, content in ((upload, upload), (typed, pasted)) if content.strip()]
    if not given:
        raise Malformed(translatable("Choose a file that is not empty, or paste a sheet."))
    if not any(map(is_json, given)):
        grids = [grid for raw in given for grid in read_grids(raw)]
        planned = await plan(request.tx, grids, await form.choices(request))
        if not (any(planned.found.shapes) or planned.found.readings):
            raise Malformed(NO_SHEET)
        return await page(request, planned)
    if given[1:]:
        raise Malformed(translatable("A backup must come alone. Take the pasted text out first."))
    document = backups.read_backup(given[0])
    return await _imported(request, *await backups.restore(request.tx, document))


async def _plan(request: Request) -> Plan:
    long_work.begin(len(request.text("grid")) + len(request.text("grids")) > SHORT)
    return await plan(request.tx, form.grids(request), await form.choices(request))


async def _store(request: Request, planned: Plan) -> Response:
    form.check(request)
    if planned.faulty:
        raise Malformed(_MEND_FIRST)
    if not planned.games:
        raise Malformed(_ALL_LEFT_OUT if planned.found.readings else NO_SHEET)
    # The same form sent twice stores once, also the games that are wanted although they are known.
    tx, form_id = request.tx, digest(request.key, repr(sorted(request.fields.items())))
    if await with_id(tx, form_id):
        planned = replace(planned, choices=replace(planned.choices, anyway=()))
    elif form.has_unseen_games(request, planned):
        raise Malformed(_LOOK_AGAIN)
    else:
        tx.id = form_id
    counts, club = await apply(tx, planned, **form.decisions(request, planned))
    return await _imported(request, counts, [clubs.with_language(tx, club, request.language)])


async def _imported(request: Request, counts: Counter[str], into: list[Club]) -> Response:
    await parts.commit(request.tx)
    undoable = (Outcome.ADDED, MOVED, REPLACED, backups.RESTORED, backups.COPIED)
    undo = request.tx.id if any(counts[each] for each in undoable) else ""
    return request.page("files/imports/imported.html", outcomes=counts, clubs=into, import_id=undo)
