import type { Header } from "./format.ts";

export interface Team {
  name: string;
  seats: number[];
}

/** In order of their first seats. One bot fills every seat of a team. */
export function teamsOf({ seats }: Header): Team[] {
  const teams = new Map<number, Team>();
  for (const [seat, { name, team }] of seats.entries()) {
    teams.set(team, { name, seats: [...(teams.get(team)?.seats ?? []), seat] });
  }
  return [...teams.values()];
}
