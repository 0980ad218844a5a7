// A host's page: the lobby until there is a match, and then one match after another.

import { App } from "../app.ts";
import { element } from "../ui/dom.ts";
import { feedStatus, lobbyCard } from "../ui/lobby.ts";
import { logo } from "../ui/topbar.ts";
import { type Connection, followFeed } from "./feed.ts";
import { Programme } from "./programme.ts";

/** How long a result stays up when another match is waiting to be shown. */
const RESULT_SECONDS = 5;

const now = () => performance.now() / 1000;

export class LivePage {
  private readonly programme = new Programme();
  private readonly lobby = lobbyCard();
  private readonly status = feedStatus(() => this.moveOn());
  private connection: Connection = "connecting";
  private app: App | undefined;
  /** When the playhead came to rest on the result. */
  private endedAt: number | undefined;

  constructor() {
    document.title = "Lobby · Botyard";
    const bar = element("header", "topbar", logo(), this.status.root);
    document.body.append(bar, element("main", "foyer", this.lobby.root));
    this.refresh();
    followFeed(
      (text) => {
        this.programme.hear(text, now());
        this.refresh();
      },
      (connection) => {
        this.connection = connection;
        this.refresh();
      },
    );
  }

  private refresh(): void {
    const { lobby, shown, next } = this.programme;
    const hasRested = this.endedAt !== undefined && now() - this.endedAt >= RESULT_SECONDS;
    if (next && (!shown || hasRested)) {
      this.moveOn();
      return;
    }
    const news = { lobby, connection: this.connection, hasNext: next !== undefined };
    this.lobby.show(news);
    this.status.show(news);
    if (this.programme.keepsRealTime) this.app?.state.player.catchUp();
    this.app?.state.redraw();
  }

  private moveOn(): void {
    const speed = this.app?.state.player.speed ?? 1;
    const isRealTime = this.programme.moveOn(now());
    const { shown } = this.programme;
    if (!shown) return;
    this.app?.close();
    this.endedAt = undefined;
    const host = { status: this.status.root, lobby: this.lobby.root, drawn: () => this.noteEnd() };
    this.app = new App(shown, { host });
    const { player } = this.app.state;
    player.speed = speed;
    if (isRealTime) player.goToEdge();
    this.refresh();
  }

  private noteEnd(): void {
    if (!this.app?.state.player.ended) this.endedAt = undefined;
    else if (this.endedAt === undefined) {
      this.endedAt = now();
      setTimeout(() => this.refresh(), RESULT_SECONDS * 1000 + 50);
    }
  }
}
