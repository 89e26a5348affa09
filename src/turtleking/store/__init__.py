"""The stored records, the `Store` that keeps them, and the transaction that changes them."""

from turtleking.store.database import Database
from turtleking.store.protocol import Between, Query, Seen, Store, Write, load_stored
from turtleking.store.records.access import Device, Grant, Link, Role, User, grant_id
from turtleking.store.records.clubs import Change, Checkpoint, Club, ClubPerson, ClubVersion, Edit
from turtleking.store.records.games import GameRow, LastKeeper, LogEntry, Played, Result, Score
from turtleking.store.records.guesses import Guess, Guesser, Mood, Reaction
from turtleking.store.records.kinds import KINDS
from turtleking.store.records.record import Installation, Record, Refused, Replica, Tombstone
from turtleking.store.records.tables import (
    Arrival,
    Pairing,
    Party,
    Presence,
    StandIn,
    Table,
    TurnedAway,
    Why,
)
from turtleking.store.records.tournaments import NextRound, Tournament
from turtleking.store.transaction import Transaction
