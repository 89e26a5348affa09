"""A club's two links, the owners' way back in, and its members."""

from turtleking.access import grants, links
from turtleking.clubs import people
from turtleking.clubs.checkpoints import totals_of
from turtleking.formats.codec import wrong_value
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Club, Grant, Role, grant_id
from turtleking.store.keys import digest, new_id, new_secret


async def share(request: Request, club: Club, owner_secret: str = "") -> Response:
    """A secret is in its link's fragment, which browsers never send."""
    # The phone works it out from its own secret, and so shows the same link until it is renewed.
    secret = digest(request.device, club.id, f"join {club.renewals}")
    await links.make(request.tx, club, Role.MEMBER, secret)
    path, secrets = f"/c/{club.look}/links", {"join": secret, "way_back": owner_secret}
    return request.club_page("club/links/links.html", club, path=path, secrets=secrets)


async def act(request: Request, club: Club) -> Response:
    tx, secret = request.tx, ""
    match request.text("do"):
        case "renew-look":
            club = tx.update(club, look=new_id())
        case "renew-join" | "renew-all" as renewal:
            await links.end(tx, club, Role.MEMBER if renewal == "renew-join" else Role.OWNER)
            club = tx.update(club, renewals=club.renewals + 1)
        case "way-back":
            await links.make(tx, club, Role.OWNER, secret := new_secret())
        case _:
            raise wrong_value("do")
    return await share(request, club, secret)


async def members(request: Request, club: Club) -> Response:
    found, user, listed = await totals_of(request.tx, club), await request.tx.user(), []
    held = await request.tx.find(Grant, club=club.id)
    for grant in sorted(held, key=lambda grant: (-grant.role, grant.since, grant.id)):
        person = found.roster.counted_as_id(grant.person)
        listed.append((_handle(grant), grant, person, grant.user == user))
    return request.club_page("club/links/members.html", club, members=listed, people=found.people)


async def change_member(request: Request, club: Club) -> Response:
    tx, wanted = request.tx, request.text("owner") or request.text("remove")
    for grant in (x for x in await tx.find(Grant, club=club.id) if _handle(x) == wanted):
        if request.text("remove"):
            await links.close(tx, club, grant.role)
            club = tx.update(club, renewals=club.renewals + 1)
            await grants.remove_member(tx, club, grant.user)
        else:  # An owner no longer depends on the link that they joined by.
            tx.update(grant, role=Role.OWNER, link=None)
            tx.update(club)
    return redirect(f"/c/{club.look}/members")


async def say_who(request: Request, club: Club) -> Response:
    tx, person = request.tx, await people.get(request.tx, club, request.text("person"))
    if grant := await tx.get(Grant, grant_id(await tx.user(), club.id)):
        tx.update(grant, person=person.id)
    return redirect(f"/c/{club.look}{'/members' if request.text('from') else ''}")


async def leave(request: Request, club: Club) -> Response:
    await grants.remove_member(request.tx, club, await request.tx.user())
    return redirect("/")


def _handle(grant: Grant) -> str:
    """A user's id is not for others to see."""
    return digest(grant.id)
