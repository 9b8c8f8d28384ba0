"""The gateway: one session for each shard, which keeps its events so that it can be resumed."""

import asyncio
import contextlib
import time
from collections import deque
from dataclasses import dataclass, field

import orjson
from aiohttp import WSMsgType, web

from tests.loopback.world import BOT, TOKEN, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, REQUEST_MEMBERS, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 8, 9, 10, 11
GUILDS, GUILD_MESSAGES = 1 << 0, 1 << 9
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15


@dataclass
class Session:
    intents: int
    outbox: asyncio.Queue | None
    id: str = field(default_factory=lambda: str(snowflake()))
    sequence: int = 0
    events: deque = field(default_factory=lambda: deque(maxlen=5000))


class Gateway:
    def __init__(self, rig, shards):
        self.rig = rig
        self.shards = shards
        self.heartbeat_seconds = 41.25
        self.identified = self.resumed = 0
        self.sessions = {}
        self._sockets = {}
        self._refusing = False
        self._flowing = asyncio.Event()
        self._flowing.set()

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.rig.port}/gateway"

    @property
    def connected(self):
        return sum(session.outbox is not None for session in self.sessions.values()) == self.shards

    def shard_of(self, guild):
        return (guild.id >> 22) % self.shards if guild else 0

    def dispatch(self, guild, event, payload, intent=0):
        """Send an event to the guild's shard, or to shard 0 if there is no guild."""
        session = self.sessions.get(self.shard_of(guild))
        if session and session.intents & intent == intent:
            self._emit(session, event, payload)

    def drop(self, *, resumable=True):
        """Cut every connection, and refuse new ones until `restore`."""
        self._refusing = True
        for transport in self._sockets.values():
            transport.abort()
        if not resumable:
            self.sessions.clear()

    def silence(self):
        """Leave the connections open, but hold back all that we would send until `restore`."""
        self._flowing.clear()

    def restore(self):
        self._refusing = False
        self._flowing.set()

    async def serve(self, request):
        if self._refusing:
            return web.Response(status=503)
        socket, outbox = web.WebSocketResponse(compress=False), asyncio.Queue()
        await socket.prepare(request)
        self._sockets[socket] = request.transport
        writer = asyncio.create_task(self._write(socket, outbox))
        self._send(outbox, op=HELLO, d={"heartbeat_interval": self.heartbeat_seconds * 1000})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (code := self._receive(outbox, **frame.json())):
                    await socket.close(code=code)
                self.rig.wake()
        finally:
            writer.cancel()
            del self._sockets[socket]
            for session in self.sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
            self.rig.wake()
        return socket

    def _receive(self, outbox, op, d):
        """Act on one frame. Returns a close code if it ends the connection."""
        if op == HEARTBEAT:
            self._send(outbox, op=ACK)
        elif op == IDENTIFY:
            return self._identify(outbox, d)
        elif op == RESUME:
            self._resume(outbox, d)
        elif op == REQUEST_MEMBERS:
            guild = self.rig.guilds[int(d["guild_id"])]
            people = (self.rig.users.get(int(id)) for id in d.get("user_ids") or ())
            chunk = {"guild_id": str(guild.id), "chunk_index": 0, "chunk_count": 1, "nonce": d.get("nonce")}
            members = [person.member() for person in people if person]
            self.dispatch(guild, "GUILD_MEMBERS_CHUNK", chunk | {"members": members})
        return None

    def _identify(self, outbox, identity):
        shard, count = identity.get("shard", (0, 1))
        if identity["token"] != TOKEN:
            return 4004
        if count != self.shards or identity["intents"] & PRIVILEGED:
            self.rig.violations.append(f"Identified with {count} shards and intents {identity['intents']}")
            return 4010 if count != self.shards else 4014
        session = self.sessions[shard] = Session(identity["intents"], outbox)
        guilds = [each for each in self.rig.guilds.values() if each.has_bot and self.shard_of(each) == shard]
        ready = {
            "user": BOT.payload(),
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        self._emit(session, "READY", ready)
        for guild in guilds:
            self.dispatch(guild, "GUILD_CREATE", guild.payload() | {"unavailable": False}, GUILDS)
        self.identified += 1
        return None

    def _resume(self, outbox, claim):
        session = next((each for each in self.sessions.values() if each.id == claim["session_id"]), None)
        if not session or session.sequence - claim["seq"] > len(session.events):
            self._send(outbox, op=INVALID_SESSION, d=False)
            return
        session.outbox = outbox
        for frame in session.events:
            if frame["s"] > claim["seq"]:
                self._send(outbox, **frame)
        self._emit(session, "RESUMED", {})
        self.resumed += 1

    def _emit(self, session, event, payload):
        session.sequence += 1
        frame = {"op": DISPATCH, "t": event, "s": session.sequence, "d": payload}
        session.events.append(frame)
        if session.outbox:
            self._send(session.outbox, **frame)

    def _send(self, outbox, **frame):
        outbox.put_nowait((time.monotonic() + self.rig.wire.delay / 2, orjson.dumps(frame)))

    async def _write(self, socket, outbox):
        with contextlib.suppress(ConnectionError):
            while not socket.closed:
                due, frame = await outbox.get()
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                await self._flowing.wait()
                await socket.send_frame(frame, WSMsgType.TEXT)
