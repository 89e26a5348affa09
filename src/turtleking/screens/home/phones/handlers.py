"""My new phone: the link that brings everything, and signing a phone out."""

from turtleking.access.grants import stored_user
from turtleking.clubs.phones import new_link, sign_out
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Device
from turtleking.store.keys import digest


async def phones(request: Request, secret: str = "") -> Response:
    others = await _others(request)
    link = secret and f"{request.site.address}/bring#{secret}"
    return request.page("home/phones/phones.html", link=link, others=others)


async def act(request: Request) -> Response:
    if not request.text("sign_out"):
        return await phones(request, await new_link(request.tx, await stored_user(request.tx)))
    if device := (await _others(request)).get(request.text("sign_out")):
        await sign_out(request.tx, device)
    return redirect("/phones")


async def _others(request: Request) -> dict[str, Device]:
    """By a hash, since a device's id can also be its user's."""
    found = await request.tx.find(Device, ("since",), user=await request.tx.user())
    return {digest(device.id): device for device in found if device.id != request.key}
