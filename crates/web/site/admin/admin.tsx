import { useEffect, useState } from "preact/hooks";
import { call, query, useAction, useApi } from "../api.ts";
import {
  Card,
  Deed as DeedButton,
  Field,
  Form,
  Heading,
  Result,
  Table,
  Tabs,
  Wait,
} from "../parts/basics.tsx";
import { useSession } from "../session.ts";
import type { Deed, Listing, Overview } from "../types.ts";
import { bytes, counted, when } from "../words.ts";
import { ContestAdmin } from "./contest.tsx";
import { People } from "./roster.tsx";

export function Admin({ tab, id, part }: { tab?: string; id?: string; part?: string }) {
  const { admin, refresh } = useSession();
  const entering = useAction();
  useEffect(() => {
    const enter = () => {
      const token = location.hash.slice(1);
      if (!token) return;
      // It must not stay in the address bar of a projector.
      history.replaceState(null, "", location.pathname);
      entering.run(() => call("POST", "sign-in/admin", { token }).then(refresh));
    };
    enter();
    addEventListener("hashchange", enter);
    return () => removeEventListener("hashchange", enter);
  }, []);
  if (!admin) {
    return (
      <>
        <Heading title="Admin">
          Open the admin link that the server printed on its first start. <code>botyard admin link</code>{" "}
          makes a new one.
        </Heading>
        <Result of={entering} />
      </>
    );
  }
  if (tab === "contests") return <ContestAdmin key={id} id={id} part={part} />;
  return (
    <>
      <Heading title="Admin" />
      <Tabs
        tabs={[
          ["/admin", "Server"],
          ["/admin/people", "People"],
          ["/admin/audit", "Audit log"],
        ]}
      />
      {tab === "audit" ? <Audit /> : tab === "people" ? <People /> : <Server />}
    </>
  );
}

function Server() {
  const site = useApi<Overview>("admin/site", 10);
  const contests = useApi<Listing[]>("contests");
  const allow = (hosts: string) =>
    call("PUT", "admin/allowed-hosts", { hosts: hosts.split(/[\s,]+/) }).then(() => "Saved.");
  const row = ({ id, title, game, season, entries }: Listing) => [
    <a key="title" href={`/admin/contests/${id}`}>
      {title}
    </a>,
    game,
    season,
    entries,
  ];
  return (
    <Wait for={site}>
      {({ join_code, allowed_hosts, people, data_bytes, free_bytes, floor_bytes, warning }) => (
        <>
          {warning && <p class="notice bad">{warning}</p>}
          <Card title="Contests">
            <Wait for={contests}>
              {(list) => <Table head={["Contest", "Game", "#Season", "#Teams"]} rows={list.map(row)} />}
            </Wait>
            <a class="button primary" href="/admin/contests">
              New contest
            </a>
          </Card>
          <div class="columns">
            <Card title="Joining">
              <p class="big-code">{join_code ?? "No join code"}</p>
              <p>
                {counted(people, "person has", "people have")} joined.{" "}
                {join_code ? "This link has the code in it:" : "Only the roster's claim codes let people in."}
              </p>
              {join_code && <pre>{`${location.origin}/join#${join_code}`}</pre>}
              <div class="row">
                <DeedButton
                  ask="Any present code will stop working. Go on?"
                  act={() => call("POST", "admin/join-code").then(site.reload)}
                >
                  New code
                </DeedButton>
                {join_code && (
                  <DeedButton act={() => call("DELETE", "admin/join-code").then(site.reload)}>
                    Claim codes only
                  </DeedButton>
                )}
              </div>
            </Card>
            <Card title="Bots that are web servers">
              <Form submit="Save" act={({ text }) => allow(text("hosts"))}>
                <Field
                  label="Allowed hosts"
                  hint="One on each line: HOST for any port, or HOST:PORT. Any team can have the server send requests to these."
                >
                  <textarea name="hosts" rows={3} defaultValue={allowed_hosts.join("\n")} />
                </Field>
              </Form>
            </Card>
            <Card title="Disk">
              <p>
                The data takes {bytes(data_bytes)}, and {bytes(free_bytes)} is free. Matches pause below{" "}
                {bytes(floor_bytes)}.
              </p>
              <p class="quiet">Nothing is deleted unless you ask. This makes a copy while the server runs:</p>
              <pre>botyard admin backup FOLDER --data DIR</pre>
            </Card>
          </div>
        </>
      )}
    </Wait>
  );
}

function Audit() {
  const [before, setBefore] = useState<number>();
  const deeds = useApi<Deed[]>(`admin/audit${query({ before })}`);
  return (
    <Card>
      <Wait for={deeds}>
        {(list) => (
          <>
            <Table
              head={["When", "From?", "The admin"]}
              rows={list.map(({ at, way, deed }) => [when(at), way, deed])}
            />
            {list.length === 100 && (
              <button type="button" onClick={() => setBefore(list.at(-1)?.id)}>
                Older
              </button>
            )}
          </>
        )}
      </Wait>
    </Card>
  );
}
