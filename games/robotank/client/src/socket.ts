// Plays a robot on the `/robot` wire.

import WebSocket from "ws";
import type { RoboBase } from "./robobase.ts";
import type { Orders, Result, Specs } from "./types.ts";

function frames({ speed, gun, radar, fire }: Orders): string[] {
  return [
    speed && `speed ${speed.join(" ")}`,
    gun !== undefined && `gun ${gun}`,
    radar && `radar ${radar.join(" ")}`,
    fire && "fire",
    "done",
  ].filter((frame) => typeof frame === "string");
}

/** Plays one match. The host's `error` messages go to `warn`. */
export function play(robot: RoboBase, url: string, warn: (reason: string) => void): Promise<Result> {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url, { perMessageDeflate: false });
    let specs: Specs;

    function hear(message: string): void {
      const [word = ""] = message.split(" ", 1);
      const payload = message.slice(word.length + 1);
      switch (word) {
        case "specs":
          specs = JSON.parse(payload);
          break;
        case "start":
          robot.begin(specs);
          break;
        case "status":
          for (const frame of frames(robot.tick(JSON.parse(payload)))) socket.send(frame);
          break;
        case "error":
          warn(payload);
          break;
        case "won":
        case "lost":
        case "draw":
          resolve(word);
          socket.close();
      }
    }

    socket.on("open", () => {
      const { name, model } = robot;
      socket.send(`name ${name}`);
      socket.send(`model ${typeof model === "string" ? model : `custom ${JSON.stringify(model)}`}`);
    });
    socket.on("message", (data) => {
      try {
        hear(data.toString());
      } catch (error) {
        reject(error);
        socket.terminate();
      }
    });
    socket.on("error", (error) => reject(new LinkError(`cannot play at ${url}: ${error.message}`)));
    socket.on("close", () => reject(new LinkError(`${url} hung up before the match had ended`)));
  });
}

/** A failure of the connection, rather than of the robot's code. */
export class LinkError extends Error {}
