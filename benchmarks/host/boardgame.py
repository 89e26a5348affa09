"""boardgame.io, and a table that speaks its socket.io protocol."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from benchmarks.host.measures import other_server
from benchmarks.host.tables import NAMES, Table
from benchmarks.host.wire import websocket

_HERE = Path(__file__).parent
_HOME = _HERE.parents[1] / ".tools" / "boardgame"


def install():
    _HOME.mkdir(parents=True, exist_ok=True)
    for name in ("package.json", "boardgame.js"):
        shutil.copy(_HERE / name, _HOME)
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=_HOME, check=True)


def serving(*folder):
    options = {"cwd": _HOME, "env": os.environ | {"NODE_ENV": "production"}}
    return other_server(lambda port: ["node", "boardgame.js", str(port), *folder], **options)


class BoardgameTable(Table):
    """The first phone keeps score, with credentials, and the others are spectators."""

    async def sit_down(self):
        match = {"numPlayers": 1, "setupData": self.names}
        self.id = json.loads(await self.http.post_json("/games/sheet/create", match))["matchID"]
        keeper = {"playerID": "0", "playerName": NAMES[0]}
        joined = await self.http.post_json(f"/games/sheet/{self.id}/join", keeper)
        self.credentials = json.loads(joined)["playerCredentials"]
        self.keeper = await self._connect("0", self.credentials)
        for _ in NAMES[1:]:
            await self._connect(None, None)
        return self

    async def _connect(self, player, credentials):
        socket = await websocket(self.port, "/socket.io/?EIO=4&transport=websocket")
        await socket.recv()
        await socket.send("40/sheet,")
        await socket.recv()
        await _emit(socket, "sync", self.id, player, credentials, 1)
        while '"sync"' not in await socket.recv():
            pass
        self.add_phone(socket)
        return socket

    def tap(self, player, outcome):
        move = {"type": "recordDeal", "args": [player, outcome], "playerID": "0"}
        action = {"type": "MAKE_MOVE", "payload": move | {"credentials": self.credentials}}
        return _emit(self.keeper, "update", action, self.played - 1, self.id, "0")

    def mark(self):
        return f'{{"number":{self.played},'


def _emit(socket, *event):
    return socket.send(f"42/sheet,{json.dumps(event)}")
