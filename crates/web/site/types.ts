// What the API gives. /api/openapi.json describes each field.

export type Kind = "python" | "js" | "wasm" | "asm" | "executable" | "remote" | "url";
export type Outcome = "win" | "draw" | "loss";

export type Team = { id: number; name: string; invite: string; members: string[] };
export type Me = { admin: boolean; name: string | null; team: Team | null };

export type Listing = {
  id: string;
  title: string;
  game: string;
  summary: string;
  season: number;
  entries: number;
  opens: number | null;
  deadline: number | null;
};

export type Contest = Listing & {
  now: number;
  has_finals: boolean;
  kinds: Kind[];
  python: { version: string; packages: string[] } | null;
  allowed_hosts: string[];
  max_upload_bytes: number;
  house: { name: string; about: string }[];
  config: string;
  maps: string[];
  team_size: number;
  settle_width: number;
  settle_matches: number;
};

export type Named = { id: number; name: string; version: number };
export type Tally = { wins: number; draws: number; losses: number };

export type Standing = Named &
  Tally & {
    rating: number;
    rating_interval: [number, number];
    rank_range: [number, number];
    settled: boolean;
  };

export type Leaderboard = {
  season: number;
  matches: number;
  anchor: string;
  standings: Standing[];
  unrated: Named[];
};

export type PastRating = { at: number; matches: number; rating: number; low: number; high: number };
export type Version = Named & { contest: string; team: number | null; kind: Kind | null; submitted: number };
export type OwnVersion = Version & { is_entry: boolean; rating: PastRating | null };

export type Profile = Version & {
  standing: Standing | null;
  ratings: PastRating[];
  opponents: (Named & Tally)[];
  siblings: { id: number; version: number }[];
};

export type Side = Named & {
  seat: number;
  outcome: Outcome;
  score: number | null;
  faults: number;
  corrections: number;
};

export type Match = {
  id: number;
  contest: string;
  rated: boolean;
  ended: number;
  map: string;
  seed: string;
  steps: number;
  has_replay: boolean;
  bots: [Side, Side];
};

export type Booking = {
  rated: boolean;
  matches: number;
  first_id: number;
  first_name: string;
  first_version: number;
  second_id: number;
  second_name: string;
  second_version: number;
};

export type Queue = {
  paused: boolean;
  unsettled: number;
  booked: Booking[];
  matches: number;
  bytes_a_match: number;
};

export type Problem = {
  kind: string;
  message: string;
  file: string | null;
  line: number | null;
  step: number | null;
};
export type Tried = {
  outcome: Outcome | null;
  steps: number;
  seed: string;
  cut_short: boolean;
  problems: Problem[];
};

export type Verdict = {
  status: "accepted" | "rejected";
  version: number | null;
  id: number | null;
  known: boolean;
  warning: string | null;
  problems: Problem[];
};

export type Starter = { file: string; kind: Kind; text: string };
export type Draft = { file: string; text: string };
export type GameMap = { name: string; text: string | null; files: Record<string, string> };

export type Spec = {
  title: string;
  game: string;
  config: string;
  maps: GameMap[];
  kinds: Kind[];
  team_size: number;
  settle_width: number;
  settle_matches: number;
  time_zone: string;
  opens: string | null;
  deadline: string | null;
  milestones: Milestone[];
  finals_games: number;
  bracket_size: number;
  bracket_games: number;
};

export type Game = {
  usual: Spec;
  maps: string[];
  map_files: Record<string, string>;
  house: string[];
  team_size: [number, number];
  settings: string[];
};

export type Overview = {
  join_code: string | null;
  network_urls: string[];
  allowed_hosts: string[];
  people: number;
  data_bytes: number;
  free_bytes: number;
  floor_bytes: number;
  warning: string | null;
};

export type Deed = { id: number; at: number; way: string; deed: string };

export type Milestone = { opponent: string; wins: number; seeds: number };
export type Progress = { goal: string; wins: number | null; reached: boolean };

export type TeamProgress = {
  deadline: number | null;
  final_version: number | null;
  warning: string | null;
  disqualified: boolean;
  milestones: Progress[];
};

export type Meeting = { bots: Named[]; points: number[]; winner: number; matches: number[] };

export type Show = {
  entries: number;
  ready: boolean;
  revealed: number;
  stages: number | null;
  bracket_size: number;
  table: (Named & { points: number; matches: number; rating: number; rating_interval: [number, number] })[];
  rounds: Meeting[][];
};

export type FinalsState = {
  entries: number;
  played: number;
  matches: number;
  failure: string | null;
  revealed: number;
  stages: number | null;
};

export type Listed = { name: string; email: string; reference: string; team: string };
export type Changes = {
  added: Listed[];
  changed: [Listed, Listed][];
  unchanged: number;
  absent: Listed[];
  ignored_columns: string[];
};

export type Person = {
  row: number | null;
  name: string | null;
  email: string | null;
  reference: string | null;
  claim_code: string | null;
  person: number | null;
  account: string | null;
  team_id: number | null;
  team: string;
};

export type Grade = Person & {
  status:
    | "not_joined"
    | "not_submitted"
    | "only_rejected"
    | "always_crashes"
    | "no_final_entry"
    | "disqualified"
    | "ok";
  standing: Standing | null;
  extension: number | null;
  milestones: Progress[];
};
