import { App } from "./app.ts";
import type { PackedReplay } from "./replay/format.ts";
import { Replay } from "./replay/replay.ts";
import { element } from "./ui/dom.ts";
import type { Menu } from "./ui/topbar.ts";

/** What `botyard_web::page` puts in the page. */
type Data = { replay: PackedReplay; menu: Menu | null } | { error: string };

function showFailure(error: unknown): void {
  const reason = error instanceof Error ? error.message : String(error);
  const message = [element("h2", {}, "This replay cannot be shown"), element("p", {}, reason)];
  document.body.replaceChildren(element("div", { class: "card failure", role: "alert" }, ...message));
}

// Sections are expanded on demand, so damage may come to light at any step.
addEventListener("error", ({ error }) => error && showFailure(error));

try {
  const data: Data = JSON.parse(document.getElementById("data")?.textContent ?? "");
  if ("error" in data) throw new Error(data.error);
  new App(new Replay(data.replay), data.menu);
} catch (error) {
  showFailure(error);
}
