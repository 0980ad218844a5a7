import { useState } from "preact/hooks";
import { call, query, useApi } from "../api.ts";
import { Card, Deed, type Fields, Form, Input, MembersOnly, Table, Wait } from "../parts/basics.tsx";
import { VerdictNotice } from "../parts/problems.tsx";
import type { Contest, OwnVersion, Verdict } from "../types.ts";
import { KINDS, number, when } from "../words.ts";
import { Accepted } from "./rules.tsx";

export function Bots({ contest }: { contest: Contest }) {
  return (
    <MembersOnly to="enter a bot">
      <Shelf contest={contest} />
    </MembersOnly>
  );
}

function Shelf({ contest }: { contest: Contest }) {
  const path = `contests/${contest.id}`;
  const versions = useApi<OwnVersion[]>(`${path}/versions`, 5);
  const [verdict, setVerdict] = useState<Verdict>();
  const submit = async (ending: string, body: unknown) => {
    setVerdict(undefined);
    setVerdict(await call("POST", `${path}/versions${ending}`, body));
    versions.reload();
  };
  const upload = async ({ data }: Fields) => {
    const file = data.get("file") as File;
    if (file.size > contest.max_upload_bytes)
      throw new Error(`a bot may have at most ${contest.max_upload_bytes >> 20} MiB`);
    await submit(query({ file: file.name }), file);
  };
  const row = ({ id, version, kind, submitted, rating, is_entry }: OwnVersion) => [
    <a key="version" href={`/versions/${id}`}>
      Version {version}
    </a>,
    kind && KINDS[kind],
    when(submitted),
    rating ? `${number(rating.rating)} ±${Math.round((rating.high - rating.low) / 2)}` : "none yet",
    is_entry ? (
      <span key="entry" class="badge good">
        your entry
      </span>
    ) : (
      <Deed key="back" act={() => call("PUT", `${path}/entry`, { version }).then(versions.reload)}>
        Go back to it
      </Deed>
    ),
  ];
  return (
    <>
      <div class="columns">
        <Card title="Upload">
          <Accepted contest={contest} />
          <Form submit="Submit the file" act={upload}>
            <Input label="A bot's file, or a zip of its folder" name="file" type="file" required />
          </Form>
          {contest.kinds.includes("url") && (
            <Form submit="Submit the URL" act={({ text }) => submit("/url", { url: text("url") })}>
              <Input
                label="Or a web server"
                name="url"
                type="url"
                required
                hint={`On one of: ${contest.allowed_hosts.join(", ")}`}
              />
            </Form>
          )}
          {verdict && <VerdictNotice verdict={verdict} />}
        </Card>
        <Card title="From a shell">
          <pre>{`botyard join ${location.origin} --name NAME\nbotyard submit ${contest.id} BOT`}</pre>
          {contest.kinds.includes("remote") && (
            <>
              <p>A bot in any language can stay on your computer, and plays while it is connected:</p>
              <pre>{`botyard connect ${contest.game} ${location.origin} BOT --contest ${contest.id}`}</pre>
            </>
          )}
        </Card>
      </div>
      <Card title="Your team's versions">
        <Wait for={versions}>
          {(list) =>
            list.length === 0 ? (
              <p class="quiet">
                None yet. The <a href={`/${path}/editor`}>editor</a> has a bot that works.
              </p>
            ) : (
              <Table head={["Version", "Kind?", "Submitted?", "#Rating", ""]} rows={list.map(row)} />
            )
          }
        </Wait>
      </Card>
    </>
  );
}
