import { App } from "./app.ts";
import { LivePage } from "./live/page.ts";
import type { PackedReplay } from "./replay/format.ts";
import { SavedReplay } from "./replay/saved.ts";
import { element } from "./ui/dom.ts";
import type { Menu } from "./ui/topbar.ts";

/** What `botyard_web` puts in the page. */
type Data = { replay: PackedReplay; menu: Menu | null } | { live: true } | { error: string };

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
  if ("live" in data) new LivePage();
  else new App(new SavedReplay(data.replay), { menu: data.menu ?? undefined });
} catch (error) {
  showFailure(error);
}
