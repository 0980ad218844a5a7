import type { Kind, Named, Standing, Tally } from "./types.ts";

export const KINDS: Record<Kind, string> = {
  python: "Python",
  js: "JavaScript",
  wasm: "WebAssembly",
  asm: "Assembler",
  executable: "Linux executable",
  remote: "Remote, with botyard connect",
  url: "Web server",
};

export const number = (value: number) => value.toLocaleString("en").replace("-", "−");

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export const sentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");

export const when = (seconds: number) =>
  new Date(1000 * seconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function bytes(count: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(count, 1)) / 3));
  return `${Number((count / 1000 ** power).toPrecision(3))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

export const isHouse = (bot: Pick<Named, "name">) => bot.name.startsWith("house:");

export const ranks = ({ rank_range: [best, worst] }: Standing) =>
  best === worst ? `${best}` : `${best}–${worst}`;

export const played = ({ wins, draws, losses }: Tally) => wins + draws + losses;

export const record = ({ wins, draws, losses }: Tally) => [wins, draws, losses].map(number).join(" / ");

export const share = (tally: Tally) => (tally.wins + tally.draws / 2) / Math.max(played(tally), 1);
