"""What makes a body invalid: Discord's published schema, and the limits that it leaves out."""

from bisect import bisect_left
from functools import cache

import orjson
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from tests.loopback.messages import LOADING, V2, embed_texts, walk
from tests.loopback.world import Refusal
from tests.outside import DATA

SCHEMA = DATA / "discord-openapi.json"
LENGTH_LIMITS = (0, 25, 32, 45, 80, 100, 150, 256, 512, 1024, 2000, 2048, 4000, 4096)
MESSAGE_KEYS = {"content", "embeds", "components", "attachments", "flags", "allowed_mentions", "tts"}
MESSAGE_KEYS |= {"nonce", "enforce_nonce", "message_reference", "sticker_ids", "poll"}

_valid_shapes = set()


def require(condition, problem):
    if not condition:
        raise Refusal(400, 50035, f"Invalid Form Body: {problem}", blame=True)


def check_message(body, files):
    """Check a whole message, as it would stand after a send or an edit."""
    content, embeds, components = body["content"], body["embeds"], body["components"]
    parts = list(walk(components))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(ids) == len(set(ids)), "a custom_id is used twice")
    require(all(1 <= len(id) <= 100 for id in ids), "a custom_id is not 1 to 100 characters")
    require(all(len(part.get("label") or "") <= 80 for part in parts), "a label is over 80 characters")
    require(all(1 <= len(row["components"]) <= 5 for row in parts if row["type"] == 1), "a row is not 1 to 5")
    require(len(body["attachments"]) <= 10, "over 10 files")
    require(all(len(file) <= 10 << 20 for file in files.values()), "a file is over 10 MiB")
    if body["flags"] & V2:
        require(not content and not embeds, "content or embeds with the V2 flag")
        require(len(parts) <= 40, "over 40 components")
        require(sum(len(part.get("content", "")) for part in parts) <= 4000, "over 4000 characters")
    else:
        require(all(part["type"] == 1 for part in components), "V2 components without the V2 flag")
        require(len(components) <= 5, "over 5 rows")
        require(len(content) <= 2000, "over 2000 characters")
        require(sum(map(len, embed_texts(embeds))) <= 6000, "embeds over 6000 characters")
    require(content.strip() or embeds or components or files or body["flags"] & LOADING, "an empty message")


def check_schema(method, route, body):
    """This takes tens of milliseconds, so bodies that differ only in their wording are checked once."""
    key = (method, route, orjson.dumps(body) if route.endswith("/commands") else shape(body))
    if key not in _valid_shapes:
        if error := best_match(validator(method, route).iter_errors(body)):
            require(False, f"{error.json_path}: {error.message[:300]}")
        _valid_shapes.add(key)


def shape(value):
    match value:
        case dict():
            return frozenset((key, shape(item)) for key, item in value.items())
        case list():
            return tuple(map(shape, value))
        case str():
            return str, bisect_left(LENGTH_LIMITS, len(value))
        case int() if value >> 40:
            return "id"
    return type(value), value


@cache
def validator(method, route):
    pointer = f"/paths/{route.replace('/', '~1')}/{method.lower()}/requestBody/content/application~1json"
    return Draft202012Validator({"$ref": f"urn:discord#{pointer}/schema"}, registry=registry())


@cache
def registry():
    spec = orjson.loads(SCHEMA.read_bytes())
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]  # discord.py sends both.
    return Registry().with_resource("urn:discord", DRAFT202012.create_resource(spec))
