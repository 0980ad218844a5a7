import { useState } from "preact/hooks";
import { call, useApi } from "../api.ts";
import { Card, Deed, Form, Input, Select, Table, Wait } from "../parts/basics.tsx";
import type { Grade, Spec } from "../types.ts";
import { number, when } from "../words.ts";
import { fits, nameOf } from "./roster.tsx";

const STATUSES: Record<Grade["status"], string> = {
  not_joined: "has not joined",
  not_submitted: "has not submitted",
  only_rejected: "only rejected bots",
  always_crashes: "always crashes",
  no_final_entry: "no upload in time",
  disqualified: "disqualified",
  ok: "entered",
};

export function Entrants({ id, spec }: { id: string; spec: Spec }) {
  const grades = useApi<Grade[]>(`admin/contests/${id}/people`, 15);
  const [status, setStatus] = useState("");
  const [search, setSearch] = useState("");
  const [team, setTeam] = useState<number | null>(null);
  const chosen = grades.data?.find((grade) => team !== null && grade.team_id === team);
  const row = (grade: Grade) => [
    nameOf(grade),
    grade.standing ? <a href={`/versions/${grade.standing.id}`}>{grade.team}</a> : grade.team,
    <span key="status" class={grade.status === "ok" ? "badge good" : "badge bad"}>
      {STATUSES[grade.status]}
    </span>,
    grade.standing && number(grade.standing.rating),
    grade.milestones.length > 0 &&
      `${grade.milestones.filter(({ reached }) => reached).length} of ${grade.milestones.length}`,
    grade.team_id !== null && (
      <button type="button" onClick={() => setTeam(grade.team_id)}>
        Manage
      </button>
    ),
  ];
  const options = (all: Grade[]) =>
    Object.entries(STATUSES).map(([key, words]): [string, string] => [
      key,
      `${words} (${all.filter((grade) => grade.status === key).length})`,
    ]);
  return (
    <>
      {chosen && (
        <Ruling
          key={team}
          path={`admin/contests/${id}/teams/${team}`}
          grade={chosen}
          spec={spec}
          onRuled={grades.reload}
        />
      )}
      <Card>
        <Wait for={grades}>
          {(all) => (
            <>
              <div class="row">
                <Input
                  label="Find somebody"
                  type="search"
                  onInput={(event) => setSearch(event.currentTarget.value)}
                />
                <Select
                  label="Status"
                  value={status}
                  onChange={setStatus}
                  options={[["", `any (${all.length})`], ...options(all)]}
                />
                <a class="button" href={`/api/admin/contests/${id}/standings.csv`} download>
                  Grades, as CSV
                </a>
              </div>
              <Table
                head={["Person", "Team?", "Status", "#Rating?", "#Milestones?", ""]}
                rows={all
                  .filter((grade) => fits(grade, search) && ["", grade.status].includes(status))
                  .map(row)}
              />
            </>
          )}
        </Wait>
      </Card>
    </>
  );
}

function Ruling({
  path,
  grade,
  spec,
  onRuled,
}: {
  path: string;
  grade: Grade;
  spec: Spec;
  onRuled: () => void;
}) {
  const rule = (part: string, body: unknown) =>
    call("PUT", `${path}/${part}`, body)
      .then(onRuled)
      .then(() => "Done.");
  const isOut = grade.status === "disqualified";
  return (
    <Card title={grade.team} reveal>
      {spec.deadline && (
        <Form
          submit="Set its deadline"
          act={({ text }) => rule("extension", { until: text("until") || null })}
        >
          <Input
            label={`Extend until, in ${spec.time_zone}`}
            name="until"
            type="datetime-local"
            hint={
              grade.extension &&
              `It has until ${when(grade.extension)}, by your clock. Leave this empty to take that back.`
            }
          />
        </Form>
      )}
      <Deed
        ask="Ratings are worked out again, and so are any finals, which are hidden again. Go on?"
        act={() => rule("ruling", { disqualified: !isOut })}
      >
        {isOut ? "Reinstate it" : "Disqualify it"}
      </Deed>
    </Card>
  );
}
