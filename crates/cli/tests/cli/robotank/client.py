"""A robot that relies on nothing but games/robotank/RULES.md. Takes HOST PORT MODEL [MANNER].

It prints each frame that is not a status. A `rude` one sends a bad command, a `mute` one never says `done`,
and a `late` one answers its second status only when the third has come.
"""

import contextlib
import json
import math
import sys

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

host, port, model, *manner = sys.argv[1:]


def short_way(degrees):
    return (degrees + 180) % 360 - 180


def orders(status, specs):
    if status["contactPoints"]:
        contact = status["contactPoints"][0]
        target = status["radarPos"] + contact["angle"]
        yield "speed 0 0"
        yield f"gun {target}"
        yield f"radar {target} {target}"
        if abs(short_way(target - status["gunOrient"])) < 2:
            yield "fire"
    else:
        east, north = specs["width"] / 2 - status["posX"], specs["height"] / 2 - status["posY"]
        turn = short_way(math.degrees(math.atan2(east, north)) - status["orientation"])
        yield "speed 1 1" if abs(turn) < 15 else "speed 0.4 -0.4" if turn > 0 else "speed -0.4 0.4"
        yield "radar 0 360"


with connect(f"ws://{host}:{port}/robot", proxy=None) as socket:
    socket.send(f"model {model}")
    socket.send("name Tin Hunter")
    statuses = 0
    for frame in socket:
        word, _, payload = frame.partition(" ")
        if word != "status":
            print(frame, flush=True)
        if word == "specs":
            specs = json.loads(payload)
        elif word == "status":
            statuses += 1
            if (manner, statuses) == (["late"], 2):
                continue
            if (manner, statuses) == (["late"], 3):
                socket.send("done")
            if (manner, statuses) == (["rude"], 1):
                socket.send("dance")
            # In real time the match may end while these are on their way.
            with contextlib.suppress(ConnectionClosed):
                for order in orders(json.loads(payload), specs):
                    socket.send(order)
                if manner != ["mute"]:
                    socket.send("done")
