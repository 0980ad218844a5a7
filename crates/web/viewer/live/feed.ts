// The spectators' feed that docs/hosting.md describes, and the connection to it.

import type { Header, Result, StoredStep } from "../replay/format.ts";
import type { Item } from "../replay/scene.ts";

export interface Lobby {
  game: string;
  title: string;
  seated: string[];
  waiting: string[];
  needed: number;
  join: { port: number; path: string | null };
  delay: number | "end";
}

export type Message =
  | ({ type: "lobby" } & Lobby)
  | { type: "match"; id: string; header: Header }
  | { type: "keyframe"; step: number; items: Item[] }
  | { type: "steps"; first: number; steps: StoredStep[] }
  | { type: "result"; result: Result };

export type Connection = "connecting" | "open" | "lost";

const FIRST_RETRY_MILLISECONDS = 250;
const SLOWEST_RETRY_MILLISECONDS = 5000;

/** Follows the feed of the host that served this page, and keeps trying for as long as the page is open. */
export function followFeed(hear: (text: string) => void, changed: (connection: Connection) => void): void {
  const address = new URL("monitor", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const key = new URLSearchParams(location.search).get("key");
  if (key) address.searchParams.set("key", key);

  let wait = FIRST_RETRY_MILLISECONDS;
  const connect = () => {
    const socket = new WebSocket(address);
    socket.addEventListener("open", () => {
      wait = FIRST_RETRY_MILLISECONDS;
      changed("open");
    });
    socket.addEventListener("message", ({ data }) => hear(data));
    socket.addEventListener("close", () => {
      changed("lost");
      // A room full of spectators should not all come back in the same instant.
      setTimeout(connect, wait * (1 + Math.random() / 2));
      wait = Math.min(wait * 2, SLOWEST_RETRY_MILLISECONDS);
    });
  };
  connect();
}
