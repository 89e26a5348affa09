"""The one merge of a document into what is stored: for a push, a pull and a backup.

Of each field, the later edit holds. A log is extended, and never replaced. What comes from a phone
or a file needs the same rights, and passes the same checks, as it would on a screen.
A phone merges what comes `from_server` part by part, and trusts it.
"""

from turtleking.clubs.merging.club import merge_club
from turtleking.clubs.merging.played import Outcome, merge_game, merge_result
from turtleking.formats.document import Document
from turtleking.store import Transaction


async def merge(tx: Transaction, document: Document) -> dict[str, Outcome]:
    """Gives what became of each game and result."""
    for club in document.clubs:
        await merge_club(tx, club)
    games = {x.id: await merge_game(tx, x) for x in document.games}
    return games | {x.id: await merge_result(tx, x) for x in document.results}
