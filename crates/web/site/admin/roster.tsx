import { useState } from "preact/hooks";
import { call, useApi } from "../api.ts";
import { Card, Deed, type Fields, Form, Input, Table, Wait } from "../parts/basics.tsx";
import type { Changes, Listed, Person } from "../types.ts";
import { counted } from "../words.ts";

const SHOWN = 200;

export const nameOf = ({ name, account }: Person) => name ?? account ?? "";

export const fits = (person: Person, search: string) =>
  [person.name, person.account, person.email, person.reference, person.team]
    .join(" ")
    .toLowerCase()
    .includes(search.trim().toLowerCase());

export function People() {
  const people = useApi<Person[]>("admin/people", 10);
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState<Person>();
  const row = (person: Person) => [
    nameOf(person),
    [person.reference, person.email].filter(Boolean).join(", "),
    person.account ?? <code>{person.claim_code}</code>,
    person.team,
    <button key="manage" type="button" onClick={() => setChosen(person)}>
      Manage
    </button>,
  ];
  const close = () => {
    setChosen(undefined);
    people.reload();
  };
  return (
    <>
      <Import onImported={people.reload} />
      {chosen && (
        <Manage
          key={`${chosen.row} ${chosen.person}`}
          person={chosen}
          onChanged={people.reload}
          onDeleted={close}
        />
      )}
      <Card title="People">
        <div class="row">
          <Input
            label="Find somebody"
            type="search"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <a class="button" href="/api/admin/claim-codes.csv" download>
            Claim codes, as CSV
          </a>
        </div>
        <Wait for={people}>
          {(all) => (
            <>
              <Table
                head={["Name", "Id and email?", "Account, or claim code", "Team?", ""]}
                rows={all
                  .filter((person) => fits(person, search))
                  .slice(0, SHOWN)
                  .map(row)}
              />
              {all.length > SHOWN && (
                <p class="quiet">
                  At most {SHOWN} of {counted(all.length, "person", "people")} are shown.
                </p>
              )}
            </>
          )}
        </Wait>
      </Card>
    </>
  );
}

function Import({ onImported }: { onImported: () => void }) {
  const [preview, setPreview] = useState<{ file: Blob; changes: Changes }>();
  const look = async ({ data }: Fields) => {
    setPreview(undefined);
    // A copy, so that what is imported is what was previewed.
    const file = new Blob([await (data.get("file") as File).arrayBuffer()]);
    setPreview({ file, changes: await call("POST", "admin/roster", file) });
  };
  const apply = async () => {
    await call("POST", "admin/roster?apply=true", preview?.file);
    setPreview(undefined);
    onImported();
  };
  const row = (what: string, { name, reference, email, team }: Listed) => [
    what,
    name,
    reference,
    email,
    team,
  ];
  const {
    added = [],
    changed = [],
    unchanged = 0,
    absent = [],
    ignored_columns = [],
  } = preview?.changes ?? {};
  return (
    <Card title="Roster">
      <Form submit="Preview" act={look}>
        <Input
          label="A sheet saved as CSV"
          name="file"
          type="file"
          required
          hint="It needs a column headed name, or first name and last name. Id, email and team are read too."
        />
      </Form>
      {preview && (
        <>
          <p class="notice">
            Nothing has changed yet. It would add {added.length}, change {changed.length} and leave{" "}
            {unchanged + absent.length} as they are.
            {ignored_columns.length > 0 && ` Columns not read: ${ignored_columns.join(", ")}.`}
          </p>
          <div class="short">
            <Table
              head={["", "Name", "Id?", "Email?", "Team"]}
              rows={[
                ...added.map((listed) => row("add", listed)),
                ...changed.flatMap(([old, now]) => [row("change", old), row("to", now)]),
                ...absent.map((listed) => row("keep", listed)),
              ]}
            />
          </div>
          <Deed act={apply}>Import it</Deed>
        </>
      )}
    </Card>
  );
}

function Manage({
  person,
  onChanged,
  onDeleted,
}: {
  person: Person;
  onChanged: () => void;
  onDeleted: () => void;
}) {
  const path = person.person === null ? `admin/roster/${person.row}` : `admin/people/${person.person}`;
  const rename =
    (target: string) =>
    ({ text }: Fields) =>
      call("PUT", target, { name: text("name") })
        .then(onChanged)
        .then(() => "Renamed.");
  const reset = async () =>
    `The new password is ${(await call<{ password: string }>("POST", `${path}/password`)).password}`;
  return (
    <Card title={nameOf(person)} reveal>
      {person.person !== null && (
        <div class="columns">
          <Form submit="Rename the account" act={rename(path)}>
            <Input label="Account" name="name" required defaultValue={person.account ?? ""} />
          </Form>
          <Form submit="Rename the team" act={rename(`admin/teams/${person.team_id}`)}>
            <Input label="Team" name="name" required defaultValue={person.team} />
          </Form>
        </div>
      )}
      <div class="row">
        {person.person !== null && (
          <Deed ask="They will be signed out everywhere. Go on?" act={reset}>
            Reset the password
          </Deed>
        )}
        <Deed
          ask={`Delete ${nameOf(person)} for good, with the bots of any team that was theirs alone?`}
          act={() => call("DELETE", path).then(onDeleted)}
        >
          Delete their data
        </Deed>
      </div>
    </Card>
  );
}
