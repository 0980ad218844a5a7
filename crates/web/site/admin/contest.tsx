import { call, useApi } from "../api.ts";
import { Card, type Fields, Form, Heading, Input, Tabs, Wait } from "../parts/basics.tsx";
import type { Game, Spec } from "../types.ts";
import { bytes, counted } from "../words.ts";
import { Entrants } from "./entrants.tsx";
import { FinalsAdmin } from "./finals.tsx";
import { SpecForm } from "./spec-form.tsx";

/** With no id it makes a contest. */
export function ContestAdmin({ id, part }: { id?: string; part?: string }) {
  const games = useApi<Game[]>("admin/games");
  const spec = useApi<Spec>(id && `admin/contests/${encodeURIComponent(id)}`);
  const above = <a href="/admin">Admin</a>;
  if (id === undefined) {
    return (
      <>
        <Heading title="New contest" above={above} />
        <Wait for={games}>{(all) => <SpecForm games={all} />}</Wait>
      </>
    );
  }
  return (
    <Wait for={spec}>
      {(saved) => (
        <>
          <Heading title={saved.title} above={above}>
            <a href={`/contests/${id}`}>See it as its entrants do</a>
          </Heading>
          <Tabs
            tabs={Object.entries({
              "": "Settings",
              "/entrants": "Entrants",
              "/finals": "Finals and export",
            }).map(([path, label]) => [`/admin/contests/${id}${path}`, label])}
          />
          {part === "entrants" && <Entrants id={id} spec={saved} />}
          {part === "finals" && <FinalsAdmin id={id} spec={saved} />}
          {!part && (
            <Wait for={games}>
              {(all) => <SpecForm games={all} id={id} saved={saved} onSaved={spec.reload} />}
            </Wait>
          )}
          {!part && <Prune id={id} />}
        </>
      )}
    </Wait>
  );
}

function Prune({ id }: { id: string }) {
  const prune = async ({ text }: Fields) => {
    if (!confirm("Those replays will be gone for good. Go on?")) return;
    const gone = await call<{ replays: number; bytes: number }>("POST", `admin/contests/${id}/prune`, {
      keep_days: Number(text("days")),
    });
    return `Deleted ${counted(gone.replays, "replay")}, which frees ${bytes(gone.bytes)}.`;
  };
  return (
    <Card title="Old replays">
      <Form submit="Delete them" act={prune}>
        <Input
          label="Older than this many days"
          name="days"
          type="number"
          min={0}
          required
          defaultValue="30"
          hint="Results and ratings stay."
        />
      </Form>
    </Card>
  );
}
