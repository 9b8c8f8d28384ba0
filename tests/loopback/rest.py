"""The REST routes, and who may do what through them."""

from tests.loopback.limits import require
from tests.loopback.messages import AUTOCOMPLETE, COMMAND, EPHEMERAL, LOADING, PRESS, SUBMIT
from tests.loopback.world import BOT, Refusal, snowflake

REPLY, DEFER, ACKNOWLEDGE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
ANSWERS = {
    COMMAND: {REPLY, DEFER, MODAL},
    PRESS: {REPLY, DEFER, ACKNOWLEDGE, UPDATE, MODAL},
    SUBMIT: {REPLY, DEFER, ACKNOWLEDGE, UPDATE},
    AUTOCOMPLETE: {CHOICES},
}


class Rest:
    def __init__(self, rig):
        self.rig = rig
        self._nonces = {}

    def routes(self):
        commands = "/applications/{application_id}/commands"
        channel = "/channels/{channel_id}"
        webhook = "/webhooks/{webhook_id}/{webhook_token}"
        message = "/messages/{message_id}"
        return [
            ("GET", "/users/@me", lambda _: BOT.payload()),
            ("GET", "/oauth2/applications/@me", self.application),
            ("GET", "/gateway/bot", self.gateway),
            ("GET", commands, lambda _: list(self.rig.commands.values())),
            ("PUT", commands, self.sync),
            ("POST", "/users/@me/channels", self.open_dm),
            ("GET", channel, lambda request: self._channel(request).payload()),
            ("PATCH", channel, self.archive),
            ("POST", channel + "/threads", self.create_thread),
            ("GET", channel + "/messages", self.history),
            ("POST", channel + "/messages", self.send),
            ("GET", channel + message, lambda request: self._message(request).now.payload()),
            ("PATCH", channel + message, lambda request: self._edit(self._message(request), request)),
            ("DELETE", channel + message, lambda request: self._delete(self._message(request))),
            ("POST", "/interactions/{interaction_id}/{interaction_token}/callback", self.callback),
            ("POST", webhook, self.follow_up),
            ("GET", webhook + message, lambda request: self._owned(request).now.payload()),
            ("PATCH", webhook + message, lambda request: self._edit(self._owned(request), request)),
            ("DELETE", webhook + message, lambda request: self._delete(self._owned(request))),
            ("*", "/{unknown:.*}", self.unknown),
        ]

    def unknown(self, request):
        raise Refusal(404, 0, f"The rig has no /{request.path['unknown']}", blame=True)

    def application(self, _):
        return {
            "id": str(BOT.id),
            "name": BOT.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": BOT.payload(),
            "verify_key": "",
            "privacy_policy_url": self.rig.privacy_policy,
        }

    def gateway(self, _):
        budget = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.rig.gateway.url, "shards": self.rig.gateway.shards, "session_start_limit": budget}

    def sync(self, request):
        ids = {name: command["id"] for name, command in self.rig.commands.items()}
        self.rig.commands = {
            each["name"]: each | {"id": ids.get(each["name"], str(snowflake())), "application_id": str(BOT.id)}
            for each in request.body
        }
        return list(self.rig.commands.values())

    def open_dm(self, request):
        user = self.rig.users.get(int(request.body["recipient_id"]))
        if not user:
            raise Refusal(400, 50033, "Invalid Recipient(s)", blame=True)
        if self.rig.quarantined:
            raise Refusal(403, 20026, "Your bot has been flagged by our anti-spam system")
        if user.closed_dms == 400:
            raise Refusal(400, 50007, "Cannot send messages to this user")
        return user.dm.payload()

    def create_thread(self, request):
        channel, name = self._channel(request), request.body["name"]
        require(not (channel.parent or channel.voice) and request.body["type"] == 11, "no such thread can be made here")
        if not channel.permissions.create_public_threads:
            raise Refusal(403, 50013, "Missing Permissions")
        if channel.guild.blocked_word and channel.guild.blocked_word in name:
            raise Refusal(400, 200001, "Title was blocked by automatic moderation")
        return self.rig.channel(name, parent=channel).payload()

    def archive(self, request):
        self.rig.archive(thread := self._channel(request), request.body["archived"])
        return thread.payload()

    def history(self, request):
        channel = self._channel(request)
        if not channel.permissions.read_message_history:
            return []
        later = [message for message in self.rig.sees(None, channel) if message.id > int(request.path["after"])]
        return [message.now.payload() for message in later[: int(request.path["limit"])]][::-1]

    def send(self, request):
        channel, body = self._channel(request), request.body
        allowed = channel.permissions
        if channel.recipient and channel.recipient.closed_dms:
            raise Refusal(channel.recipient.closed_dms, 50007, "Cannot send messages to this user")
        if (
            not (allowed.send_messages_in_threads if channel.parent else allowed.send_messages)
            or (request.files and not allowed.attach_files)
            or (body.get("embeds") and not allowed.embed_links)
        ):
            raise Refusal(403, 50013, "Missing Permissions")
        require(not (body.get("flags") or 0) & EPHEMERAL, "only an interaction's answer can be ephemeral")
        nonce = body.get("nonce")
        if body.get("enforce_nonce") and nonce in self._nonces:
            first_channel, first = self._nonces[nonce]
            return self._existing(first_channel.messages.get(first)).now.payload()
        message = self.rig.post(channel, body, request.files)
        if nonce is not None:
            self._nonces[nonce] = channel, message.id
        return message.now.payload()

    def callback(self, request):
        interaction = self.rig.interactions.get(request.path["interaction_token"])
        if not interaction or interaction.overdue:
            raise Refusal(404, 10062, "Unknown interaction")
        if interaction.answered:
            raise Refusal(400, 40060, "Interaction already acknowledged", blame=not interaction.confused)
        kind, body = request.body["type"], request.body.get("data") or {}
        require(kind in ANSWERS[interaction.type], f"type {kind} cannot answer type {interaction.type}")
        if kind == REPLY:
            interaction.original = self._post(interaction, body, request.files)
        elif kind == DEFER:
            require(not (body.get("flags") or 0) & ~EPHEMERAL, "a defer takes only the ephemeral flag")
            interaction.original = self._post(interaction, {"flags": (body.get("flags") or 0) | LOADING}, {})
        elif kind in (ACKNOWLEDGE, UPDATE):
            require(interaction.pressed, "there is no message to update")
            if kind == UPDATE:
                self.rig.edit(self._existing(interaction.pressed.message), body, request.files)
            interaction.original = interaction.pressed.message
        interaction.answer(request.body)
        summary, resource = {"id": str(interaction.id), "type": interaction.type}, {"type": kind}
        if message := interaction.original:
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = kind == DEFER
            summary["response_message_ephemeral"] = bool(message.viewer)
        if kind in (REPLY, UPDATE):
            resource["message"] = message.now.payload()
        return {"interaction": summary, "resource": resource}

    def follow_up(self, request):
        interaction = self._interaction(request)
        original = interaction.original
        if original and not original.deleted and original.now.body["flags"] & LOADING:
            if (request.body.get("flags") or 0) & EPHEMERAL and not original.viewer:
                self.rig.violations.append("An ephemeral follow-up was shown to all, after a public defer")
            return self._edit(original, request)
        interaction.followups.append(self._post(interaction, request.body, request.files))
        return interaction.followups[-1].now.payload()

    def _post(self, interaction, body, files):
        viewer = interaction.user if (body.get("flags") or 0) & EPHEMERAL else None
        return self.rig.post(interaction.channel, body, files, viewer=viewer)

    def _edit(self, message, request):
        self.rig.edit(message, request.body, request.files)
        return message.now.payload()

    def _delete(self, message):
        if message.channel.archived:
            raise Refusal(400, 50083, "Thread is archived")
        self.rig.delete_message(message)

    def _channel(self, request):
        channel = self.rig.channels.get(int(request.path["channel_id"]))
        if not channel or channel.deleted:
            raise Refusal(404, 10003, "Unknown Channel")
        if not channel.open_to_bot:
            raise Refusal(403, 50001, "Missing Access")
        return channel

    def _message(self, request):
        message = self._existing(self._channel(request).messages.get(int(request.path["message_id"])))
        if message.viewer:
            raise Refusal(404, 10008, "Unknown Message: it is ephemeral", blame=True)
        if message.author is not BOT:
            raise Refusal(403, 50005, "The message is someone else's", blame=True)
        return message

    def _interaction(self, request):
        interaction = self.rig.interactions.get(request.path["webhook_token"])
        if not interaction or interaction.expired:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        if not interaction.answered:
            excused = interaction.confused or interaction.overdue or interaction.channel.archived
            excused = excused or (interaction.pressed and interaction.pressed.message.deleted)
            raise Refusal(404, 10015, "Unknown Webhook: there is no first response", blame=not excused)
        return interaction

    def _owned(self, request):
        interaction, wanted = self._interaction(request), request.path["message_id"]
        for message in filter(None, (interaction.original, *interaction.followups)):
            if wanted == str(message.id) or (wanted == "@original" and message is interaction.original):
                return self._existing(message)
        target = interaction.channel.messages.get(int(wanted)) if wanted.isdigit() else wanted
        raise Refusal(404, 10008, f"Unknown Message: the token of {interaction.data} does not own {target}", blame=True)

    def _existing(self, message):
        if message and message.channel.deleted:
            raise Refusal(404, 10003, "Unknown Channel")
        if not message or message.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        return message
