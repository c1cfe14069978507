"""A GM's tab and some phones at one table, with a relay, a clock and cryptography that the test controls.

The cryptography is a stand-in that fails where the real one fails. The browser tests use the real one.
"""

import asyncio
import hmac
from hashlib import sha512, shake_128
from itertools import cycle
from secrets import token_bytes

from pyapp.formats.links.invitation import read_live
from pyapp.library.storage import MemoryStorage
from pyapp.live.envelope import Envelopes
from pyapp.live.hosting import Hosting
from pyapp.live.limits import HEARTBEAT, LARGEST_STATE
from pyapp.live.phone import Phone, device_key
from pyapp.live.platform import LivePlatform
from tests.ui.tabs import Tab, text_of

RELAY = "wss://relay.example/mqtt"


class Signer:
    def __init__(self):
        self.public = token_bytes(65)

    async def sign(self, data):
        return sha512(self.public + data).digest()


class Keyring:
    def __init__(self):
        self.kept, self.reserved = {}, set()

    async def make(self):
        return Signer()

    async def keep(self, name, signer):
        self.kept[name] = signer

    async def find(self, name):
        return self.kept.get(name)

    async def forget(self, name):
        self.kept.pop(name, None)

    async def reserve(self, name):
        free = name not in self.reserved
        self.reserved.add(name)
        return free


class Crypto:
    """Each call takes a different time, so that messages would overtake each other if they could."""

    def __init__(self):
        self.decrypted = self.verified = 0
        self._delays = cycle([5, 0, 2])

    async def _mask(self, key, iv, data):
        for _ in range(next(self._delays)):
            await asyncio.sleep(0)
        return bytes(a ^ b for a, b in zip(data, shake_128(key + iv).digest(len(data)), strict=True))

    async def encrypt(self, key, iv, data, context):
        masked = await self._mask(key, iv, data)
        return hmac.digest(key, iv + masked + context, "sha256") + masked

    async def decrypt(self, key, iv, data, context):
        self.decrypted += 1
        genuine = data[:32] == hmac.digest(key, iv + data[32:] + context, "sha256")
        return await self._mask(key, iv, data[32:]) if genuine else None

    async def verify(self, public, signature, data):
        self.verified += 1
        return signature == sha512(public + data).digest()


class Socket:
    def __init__(self, relay, topics, will, listener):
        self.relay, self.topics, self.will, self.listener = relay, topics, will, listener

    def publish(self, topic, data, retain):
        self.relay.publish(topic, data, retain)

    def redial(self):
        self.relay.redialled += 1
        self.relay.greet(self)

    def close(self, clearing):
        self.relay.sockets.remove(self)
        self.relay.retained.pop(clearing, None)


class Relay:
    def __init__(self, loop):
        self.loop, self.sockets, self.retained, self.seen = loop, [], {}, []
        self.up, self.redialled = True, 0
        self.withholds = lambda topic: False

    async def dial(self, address, topics, will, listener):
        self.sockets.append(Socket(self, topics, will, listener))
        self.greet(self.sockets[-1])
        return self.sockets[-1]

    def greet(self, socket):
        if self.up and not self.withholds(""):
            self.loop.call_soon(socket.listener.connected, True)
            for topic, data in self.retained.items():
                self._deliver(socket, topic, data)

    def publish(self, topic, data, retain=False):
        self.seen.append((topic, data))
        if retain:
            self.retained[topic] = data
        for socket in self.sockets if self.up and not self.withholds(topic) else ():
            self._deliver(socket, topic, data)

    def _deliver(self, socket, topic, data):
        if topic in socket.topics:
            self.loop.call_soon(socket.listener.heard, topic, len(data), lambda: data)

    def stop(self):
        self.up, self.retained = False, {}
        for socket in self.sockets:
            socket.listener.connected(False)

    def start(self):
        self.up = True
        for socket in self.sockets:
            self.greet(socket)

    def to(self, address):
        return [(topic, data) for topic, data in self.seen if topic.endswith(f"/{address}")]


class Player:
    def __init__(self, table, keyring=None, storage=None):
        self.table, self.keyring, self.storage = table, keyring or Keyring(), storage or MemoryStorage()
        platform = table.platform(self.keyring, Crypto())
        self.signer = table.loop.run_until_complete(device_key(platform, table.invitation))
        self.phone = Phone(platform, table.invitation, self.signer, self.storage, lambda: None)
        table.players.append(self)
        self.phone.tick()
        table.settle()

    def __getattr__(self, name):
        return getattr(self.phone.phone_state(), name)

    @property
    def result(self):
        return " ".join(result.full_text for result in self.results)

    @property
    def labels(self):
        return [move.label for move in self.seat.moves]

    def claim(self, character):
        self.phone.claim(character)
        self.table.settle()

    def send(self, label, **values):
        """The refusal, if there is one."""
        moves = enumerate(self.seat.moves)
        self.phone.act(
            next(n for n, move in moves if move.label == label and bool(move.blanks) == bool(values)), values
        )
        self.table.settle()
        return self.refusal


class Owner:
    """What the GM's page does for its live table."""

    def __init__(self, tab):
        self.tab = tab

    def open_fight(self):
        return self.tab.state.fight.id, self.tab.session

    def awaited_saves(self):
        return self.tab.state.dice_call

    def answer_save(self, key, total):
        self.tab.send("player_rolled", key=key, total=total)

    def accept(self, save):
        self.tab.send("player_moved", save=save)
        return self.tab.state.fight.save is save

    def repaint_soon(self):
        pass


class LiveTable:
    def __init__(self, *lines):
        self.loop, self.now, self.tasks, self.players = asyncio.new_event_loop(), 1000.0, [], []
        self.relay, self.crypto, self.keyring, self.memory = Relay(self.loop), Crypto(), Keyring(), MemoryStorage()
        self.gm = self.open_tab(Tab(*lines), self.memory)
        self.run(f"live {RELAY}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.loop.close()

    def platform(self, keyring, crypto):
        def spawn(work):
            self.tasks.append(self.loop.create_task(work))

        return LivePlatform(crypto, keyring, self.relay.dial, lambda: self.now, spawn)

    def open_tab(self, tab, memory):
        live = tab.platform.live = Hosting(Owner(tab), self.platform(self.keyring, self.crypto), memory, "live")
        tab.platform.hosting = lambda: live
        self.loop.run_until_complete(live.resume())
        return tab

    def close_tab(self):
        for socket in [each for each in self.relay.sockets if self.topic("gm") in each.topics]:
            socket.close(socket.will)

    def reload(self):
        self.close_tab()
        self.keyring.reserved.clear()
        self.gm = self.open_tab(Tab(storage=self.gm.storage), self.memory)
        self.settle()

    @property
    def invitation(self):
        return self.gm.platform.live.room.invitation

    def invitation_in_answer(self):
        return read_live(self.gm.text("answer"))

    def topic(self, address):
        return f"segue/{self.invitation.topic}/{address}"

    def settle(self):
        """Until nothing is under way."""

        async def drain():
            quiet = 0
            while quiet < 3:
                if room := self.gm.platform.live.room:
                    room.refresh()
                tasks, self.tasks = self.tasks, []
                await asyncio.gather(asyncio.sleep(0), *tasks)
                quiet = 0 if tasks else quiet + 1

        self.loop.run_until_complete(drain())

    def wait(self, seconds=HEARTBEAT):
        for _ in range(seconds):
            self.now += 1
            self.gm.platform.live.tick()
            for player in self.players:
                player.phone.tick()
            self.settle()

    def run(self, *lines):
        for line in lines:
            self.gm.run(line)
            self.settle()

    def shown(self, slot):
        self.gm.send("redraw")
        return self.gm.text(slot)

    def press(self, name):
        self.gm.send("redraw")
        self.press_as_drawn(name)

    def press_as_drawn(self, name):
        buttons = self.gm.drawn("header", "claims", "dialog", "go").iter("button")
        status = self.gm.use(next(each for each in buttons if each.get("aria-label", text_of(each)) == name))
        self.settle()
        return status

    def seat(self, character):
        player = Player(self)
        player.claim(character)
        self.press(f"Approve {character}")
        return player

    def _envelopes(self, signer):
        return Envelopes(Crypto(), bytes.fromhex(self.invitation.key), signer)

    def forge(self, signer, address, message):
        """What anyone can send who has the link."""
        topic = self.topic(address)
        self.relay.publish(topic, self.loop.run_until_complete(self._envelopes(signer).seal(topic, message)))
        self.settle()

    def overheard(self, address):
        """What anyone can read who has the link."""
        opening = (self._envelopes(None).open(*each, LARGEST_STATE) for each in self.relay.to(address))
        return [self.loop.run_until_complete(each)[1] for each in opening]

    @property
    def history(self):
        return self.gm.session.history
