import { lerp } from "../math.ts";
import type { Header } from "../replay/format.ts";
import type { ColorName } from "../replay/scene.ts";

export const INK = "#0c1120";
export const PAPER = "#f4f6fb";

/** Okabe and Ito's colours, with the blue lightened for a dark ground. A seat's number always goes with one. */
const TEAM_COLORS = ["#56b4e9", "#e69f00", "#1fbf92", "#cc79a7", "#f0e442", "#e8702a", "#5c8df0", "#c9ced8"];

export const NAMED_COLORS: Record<ColorName, string> = {
  red: "#f0602a",
  orange: "#e69f00",
  yellow: "#f0e442",
  green: "#1fbf92",
  blue: "#56b4e9",
  purple: "#cc79a7",
  white: "#ffffff",
  grey: "#a8afbd",
};

const channel = (color: string, index: number) =>
  Number.parseInt(color.slice(1 + 2 * index, 3 + 2 * index), 16);
const hex = (value: number) => Math.round(value).toString(16).padStart(2, "0");

/** Both colours, and the result, are `#rrggbb`. */
export function mix(from: string, to: string, t: number): string {
  return `#${[0, 1, 2].map((index) => hex(lerp(channel(from, index), channel(to, index), t))).join("")}`;
}

export const faint = (color: string, opacity: number) => color + hex(255 * Math.min(1, Math.max(0, opacity)));

/** Past the eighth, the hues come round again, paler and then deeper. */
const ALL_COLORS = [
  ...TEAM_COLORS,
  ...TEAM_COLORS.map((color) => mix(color, "#ffffff", 0.5)),
  ...TEAM_COLORS.map((color) => mix(color, "#4a3f78", 0.3)),
];

export const teamColor = (team: number) => ALL_COLORS[team % ALL_COLORS.length] ?? PAPER;

export function seatColor(header: Header, seat: number | undefined): string {
  const team = seat === undefined ? undefined : header.seats[seat]?.team;
  return team === undefined ? PAPER : teamColor(team);
}
