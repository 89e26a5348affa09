"""What the routes of one running server share."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from turtleking.server.helpers.waiting import Helpers
from turtleking.server.rates import Rates
from turtleking.server.rooms import Rooms
from turtleking.server.settings import Settings
from turtleking.store import Database


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    db: Database
    rooms: Rooms
    rates: Rates
    helpers: Helpers


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services
