import { useState } from "preact/hooks";
import { Field, Input } from "../parts/basics.tsx";
import type { Game, Spec } from "../types.ts";

/** The part of a contest's form that has its dates, milestones and finals. */
export function Schedule({ spec, game, zone }: { spec: Spec; game: Game; zone: string }) {
  const [goals, setGoals] = useState(spec.milestones);
  return (
    <>
      <h2>Dates</h2>
      <div class="row top">
        <Input
          label="Opens"
          name="opens"
          type="datetime-local"
          defaultValue={spec.opens?.replace(" ", "T")}
          step="any"
        />
        <Input
          label="Deadline"
          name="deadline"
          type="datetime-local"
          defaultValue={spec.deadline?.replace(" ", "T")}
          step="any"
          hint="After it, submissions are practice."
        />
        <Input label="Time zone" name="time_zone" required list="zones" defaultValue={zone} />
        <datalist id="zones">
          {Intl.supportedValuesOf("timeZone").map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </div>
      <h2>Milestones</h2>
      {goals.map(({ opponent, wins, seeds }, index) => (
        <div key={index} class="row">
          <Field label="Beats">
            <select
              name="opponent"
              value={opponent}
              onChange={({ currentTarget: { value } }) =>
                setGoals(goals.with(index, { opponent: value, wins, seeds }))
              }
            >
              <option value="">nobody: remove it</option>
              {game.house.map((name) => (
                <option key={name} value={name}>
                  house:{name}
                </option>
              ))}
            </select>
          </Field>
          <Input
            label="On this many"
            name="wins"
            type="number"
            required
            min={1}
            max={200}
            defaultValue={`${wins}`}
          />
          <Input
            label="Of this many seeds"
            name="seeds"
            type="number"
            required
            min={1}
            max={200}
            defaultValue={`${seeds}`}
          />
        </div>
      ))}
      <button type="button" onClick={() => setGoals([...goals, { opponent: "rookie", wins: 7, seeds: 10 }])}>
        Add a milestone
      </button>
      <h2>Finals</h2>
      <div class="row top">
        <Input
          label="Matches for each pair"
          name="finals_games"
          type="number"
          required
          min={2}
          max={1000}
          step={2}
          defaultValue={`${spec.finals_games}`}
        />
        <Input
          label="Teams in the bracket"
          name="bracket_size"
          type="number"
          required
          min={2}
          max={64}
          defaultValue={`${spec.bracket_size}`}
        />
        <Input
          label="Matches in each meeting there"
          name="bracket_games"
          type="number"
          required
          min={2}
          max={1000}
          step={2}
          defaultValue={`${spec.bracket_games}`}
        />
      </div>
    </>
  );
}
