"""What happens to a request on its way: the log, delay, faults and rate limits."""

import asyncio
import random
import time
import traceback
from collections import deque
from dataclasses import dataclass, field

import orjson
from aiohttp import web

from tests.loopback.limits import check_schema
from tests.loopback.world import TOKEN, Refusal

FAULTS = ("429", "5xx", "reset", "lost")


@dataclass(slots=True)
class Request:
    method: str
    route: str  # As in Discord's schema, such as /channels/{channel_id}/messages.
    path: dict  # And the query.
    by: str  # "token" for an interaction's, or "bot", which counts toward the global limit.
    body: dict | list | None
    files: dict = field(repr=False)
    time: float = field(default_factory=time.monotonic)
    status: int | None = None  # None if the connection was reset before the request took effect.
    code: int | None = None
    fault: str | None = None


def reply(status, body, headers=None):
    # discord.py parses only this exact content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback", **(headers or {})}
    return web.Response(status=status, body=orjson.dumps(body), headers=headers)


def too_many(seconds, scope):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": scope == "global"}
    headers = {"Retry-After": str(int(seconds) + 1), "X-RateLimit-Scope": scope}
    return reply(429, body, headers | ({"X-RateLimit-Global": "true"} if scope == "global" else {}))


class Wire:
    """Its settings can be changed at any time."""

    def __init__(self, rig, seed, delay, schema):
        self.rig = rig
        self.schema = schema
        self.delay = delay  # Seconds for a round trip.
        self.jitter = 0  # Up to this much more on the way in, so that requests overtake each other.
        self.fault_rate = 0
        self.faults = FAULTS
        self.tokens_fail = False  # Every call through an interaction's token, first responses included.
        self.global_limit = 50
        self.route_limit = (50, 1)  # Calls in so many seconds, for each route and channel. Reported: (5, 5).
        self.follow_up_limits = False  # As reported: 5 in 2 seconds for each token, and 30 a minute in each channel.
        self.follow_ups_resume = 0  # Until this time, every follow-up gets a 429.
        self.in_flight = 0
        self._hangs = []
        self._random = random.Random(seed)
        self._refusals = []
        self._last_second = deque()
        self._buckets = {}

    def refuse(self, when, status, code=0, *, times=1):
        """Fail the next requests for which `when(request)` is true; all of them if `times` is None."""
        self._refusals.append({"when": when, "error": (status, code), "times": times or float("inf")})

    def hang(self, when):
        """Hold the next request for which `when(request)` is true, until the event that this returns is set."""
        self._hangs.append((when, release := asyncio.Event()))
        return release

    def heal(self):
        self.fault_rate, self.tokens_fail, self._refusals = 0, False, []

    def handler(self, route, action):
        """Wrap `action(request)`, which returns a reply's body or raises a `Refusal`."""
        by = "token" if route.startswith(("/interactions", "/webhooks")) else "bot"

        async def handle(http):
            self.in_flight += 1
            try:
                body, files = await self._read(http)
                await self._travel(self.delay / 2 + self._random.uniform(0, self.jitter))
                request = Request(http.method, route, {**http.query, **http.match_info}, by, body, files)
                await self._hang(request)
                response = self._respond(http, request, action)
                self._log(request, response)
                await self._travel(self.delay / 2)
                if request.fault in ("reset", "lost") and http.transport:
                    http.transport.abort()
                return response
            except ConnectionError:  # The bot was killed while it sent this.
                return web.Response(status=400)
            finally:
                self.in_flight -= 1

        return handle

    async def _hang(self, request):
        for hang in self._hangs:
            if hang[0](request):
                self._hangs.remove(hang)
                self.in_flight -= 1
                await hang[1].wait()
                self.in_flight += 1
                return

    async def _travel(self, seconds):
        if seconds:
            await asyncio.sleep(seconds)

    async def _read(self, http):
        if http.content_type != "multipart/form-data":
            return orjson.loads(await http.read() or "null"), {}
        parts = {part.name: (part.filename, await part.read()) async for part in await http.multipart()}
        return orjson.loads(parts.pop("payload_json")[1]), parts

    def _log(self, request, response):
        request.status = None if request.fault == "reset" else response.status
        if request.fault and (interaction := self.rig.interactions.get(request.path.get("interaction_token"))):
            interaction.confused = True
        if not self.rig.history:
            request.body, request.files = None, dict.fromkeys(request.files)
        self.rig.requests.append(request)
        self.rig.wake()

    def _respond(self, http, request, action):
        if self._random.random() < self.fault_rate:
            request.fault = self._random.choice(self.faults)
            if request.fault == "429":
                return too_many(self._random.uniform(0.05, 0.5), "user")
            if request.fault != "lost":
                return reply(self._random.choice((500, 502, 503, 504)), {"message": "Fault", "code": 0})
        headers = {}
        try:
            self._inject(request)
            if request.by == "bot":
                if http.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise Refusal(401, 0, "401: Unauthorized")
                if limited := self._limit_globally(request.time) or self._limit_route(request, headers):
                    return limited
            elif (
                request.method == "POST" and "webhook_token" in request.path and (wait := self._follow_up_wait(request))
            ):
                return too_many(wait, "user")
            if self.schema and request.body is not None and "unknown" not in request.path:
                check_schema(request.method, request.route, request.body)
            body = action(request)
            return web.Response(status=204, headers=headers) if body is None else reply(200, body, headers)
        except Refusal as refusal:
            if refusal.blame:
                self.rig.violations.append(f"{request.method} {request.route}: {refusal}")
            request.code = refusal.code
            return reply(refusal.status, {"message": str(refusal), "code": refusal.code}, headers)
        except Exception:
            self.rig.violations.append(f"The rig could not handle {request}:\n{traceback.format_exc()}")
            return reply(400, {"message": "The rig failed", "code": 0})

    def _inject(self, request):
        if self.tokens_fail and request.by == "token":
            request.fault = "refused"
            raise Refusal(401, 50027, "Invalid Webhook Token")
        for rule in self._refusals:
            if rule["times"] and rule["when"](request):
                rule["times"] -= 1
                request.fault = "refused"
                raise Refusal(*rule["error"], "Refused by the test")

    def _follow_up_wait(self, request):
        now, interaction = request.time, self.rig.interactions.get(request.path["webhook_token"])
        if now < self.follow_ups_resume:
            return self.follow_ups_resume - now
        for key, size, seconds in (
            [(interaction.token, 5, 2), (interaction.channel.id, 30, 60)]
            if self.follow_up_limits and interaction
            else ()
        ):
            used, resets = self._buckets.get(key, (0, 0))
            if resets <= now:
                used, resets = 0, now + seconds
            if used >= size:
                return resets - now
            self._buckets[key] = used + 1, resets
        return 0

    def _limit_globally(self, now):
        recent = self._last_second
        while recent and recent[0] <= now - 1:
            recent.popleft()
        if len(recent) >= self.global_limit:
            return too_many(recent[0] + 1 - now, "global")
        recent.append(now)
        return None

    def _limit_route(self, request, headers):
        size, seconds = self.route_limit
        bucket = request.method + request.route
        key = bucket, request.path.get("channel_id")
        used, resets = self._buckets.get(key, (0, 0))
        if resets <= request.time:
            used, resets = 0, request.time + seconds
        if used >= size:
            return too_many(resets - request.time, "user")
        self._buckets[key] = used + 1, resets
        headers["X-RateLimit-Bucket"] = bucket
        headers["X-RateLimit-Limit"] = str(size)
        headers["X-RateLimit-Remaining"] = str(size - used - 1)
        headers["X-RateLimit-Reset-After"] = f"{resets - request.time:.3f}"
        return None
