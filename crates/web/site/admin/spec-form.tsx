import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { call } from "../api.ts";
import { Card, Field, type Fields, Form, Input, Select } from "../parts/basics.tsx";
import type { Game, GameMap, Kind, Listing, Spec } from "../types.ts";
import { KINDS } from "../words.ts";
import { Schedule } from "./schedule.tsx";

type Props = { games: Game[]; id?: string; saved?: Spec; onSaved?: () => void };

export function SpecForm({ games, id, saved, onSaved }: Props) {
  const { route } = useLocation();
  const [chosen, setChosen] = useState(saved?.game ?? "");
  const game = games.find(({ usual }) => usual.game === chosen) ?? (games[0] as Game);
  const spec = saved ?? game.usual;
  const builtIn = game.maps.map((name): GameMap => ({ name, text: null, files: {} }));
  const maps = [...spec.maps, ...builtIn.filter(({ name }) => !spec.maps.some((map) => map.name === name))];

  const save = async ({ text, data }: Fields) => {
    const target = id ?? text("id");
    if (!id && (await call<Listing[]>("GET", "contests")).some((other) => other.id === target)) {
      throw new Error("another contest has that id");
    }
    const edited: Spec = {
      ...spec,
      title: text("title"),
      config: text("config").replaceAll("\r\n", "\n"),
      maps: [
        ...maps.filter(({ name }) => data.getAll("maps").includes(name)),
        ...(await readMaps(game, data.getAll("files") as File[])),
      ],
      kinds: data.getAll("kinds") as Kind[],
      team_size: Number(text("team_size")),
      settle_width: Number(text("settle_width")),
      settle_matches: Number(text("settle_matches")),
      time_zone: text("time_zone"),
      opens: text("opens") || null,
      deadline: text("deadline") || null,
      milestones: data.getAll("opponent").flatMap((opponent, index) => {
        const [wins = 0, seeds = 0] = ["wins", "seeds"].map((field) => Number(data.getAll(field)[index]));
        return opponent ? [{ opponent: String(opponent), wins, seeds }] : [];
      }),
      finals_games: Number(text("finals_games")),
      bracket_size: Number(text("bracket_size")),
      bracket_games: Number(text("bracket_games")),
    };
    const { season } = await call<{ season: number }>(
      "PUT",
      `admin/contests/${encodeURIComponent(target)}`,
      edited,
    );
    if (onSaved) onSaved();
    else route(`/admin/contests/${target}`);
    return `Saved. The contest is in season ${season}.`;
  };
  return (
    <Card title="Settings">
      {!id && (
        <Select
          label="Game"
          value={game.usual.game}
          onChange={setChosen}
          options={games.map(({ usual }) => [usual.game, usual.title])}
        />
      )}
      <Form key={`${spec.game} ${spec.maps.length}`} submit={id ? "Save" : "Make the contest"} act={save}>
        <div class="row top">
          <Input label="Title" name="title" required maxLength={80} defaultValue={spec.title} />
          {!id && (
            <Input
              label="Id"
              name="id"
              required
              pattern="[a-z0-9][a-z0-9\-]{0,39}"
              hint="Small letters, digits and hyphens."
            />
          )}
        </div>
        <Ticks
          legend="Kinds of bot"
          name="kinds"
          options={Object.entries(KINDS).filter(
            ([kind]) => kind !== "asm" || game.usual.kinds.includes("asm"),
          )}
          ticked={spec.kinds}
        />
        <Ticks
          legend="Maps (with none, the game's default)"
          name="maps"
          options={maps.map(({ name }) => [name, name])}
          ticked={spec.maps.map(({ name }) => name)}
        />
        <Input
          label="More maps"
          name="files"
          type="file"
          multiple
          hint="A map file, with any files that go with it."
        />
        <Field
          label="Game settings, as TOML"
          hint="A change of these, the maps or the seats begins a new season, in which every rating starts again."
        >
          <textarea name="config" rows={4} spellcheck={false} defaultValue={spec.config} />
        </Field>
        <details>
          <summary>All of this game's settings</summary>
          <pre>{game.settings.join("\n")}</pre>
        </details>
        <div class="row top">
          <Input
            label="Seats for each bot"
            name="team_size"
            type="number"
            required
            min={game.team_size[0]}
            max={game.team_size[1]}
            defaultValue={`${spec.team_size}`}
          />
          <Input
            label="Settle at this width, in Elo"
            name="settle_width"
            type="number"
            required
            min={10}
            defaultValue={`${spec.settle_width}`}
          />
          <Input
            label="Or after this many matches"
            name="settle_matches"
            type="number"
            required
            min={2}
            defaultValue={`${spec.settle_matches}`}
          />
        </div>
        <Schedule
          spec={spec}
          game={game}
          zone={saved?.time_zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone}
        />
      </Form>
    </Card>
  );
}

function Ticks({
  legend,
  name,
  options,
  ticked,
}: {
  legend: string;
  name: string;
  options: [string, string][];
  ticked: string[];
}) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {options.map(([value, words]) => (
        <label key={value}>
          <input type="checkbox" name={name} value={value} defaultChecked={ticked.includes(value)} /> {words}
        </label>
      ))}
    </fieldset>
  );
}

/** Files with one stem are one map. */
async function readMaps(game: Game, files: File[]): Promise<GameMap[]> {
  const maps = new Map<string, GameMap>();
  for (const file of files.filter(({ name }) => name)) {
    const name = file.name.replace(/\.[^.]*$/, "");
    const map = maps.get(name) ?? { name, text: null, files: {} };
    const flag = game.map_files[file.name.slice(name.length + 1).toLowerCase()];
    if (flag) map.files[flag] = await file.text();
    else map.text = await file.text();
    maps.set(name, map);
  }
  return [...maps.values()];
}
