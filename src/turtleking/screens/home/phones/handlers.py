"""My new phone: the link that brings everything, and signing a phone out."""

from turtleking.access.grants import stored_user
from turtleking.clubs import phones as users_phones
from turtleking.screens.frame.parts.qr import draw_qr
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Device
from turtleking.store.keys import digest


async def phones(request: Request, secret: str = "") -> Response:
    others = {digest(device.id): device for device in await _others(request)}
    link = secret and f"{request.site.address}/bring#{secret}"
    return request.page("home/phones/phones.html", link=link, others=others, draw_qr=draw_qr)


async def act(request: Request) -> Response:
    if not request.text("sign_out"):
        return await phones(
            request, await users_phones.new_link(request.tx, await stored_user(request.tx))
        )
    for device in await _others(request):
        if digest(device.id) == request.text("sign_out"):
            await users_phones.sign_out(request.tx, device)
    return redirect("/phones")


async def _others(request: Request) -> list[Device]:
    found = await request.tx.find(Device, ("since",), user=await request.tx.user())
    return [device for device in found if device.id != request.key]
