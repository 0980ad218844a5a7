import { Marked } from "marked";
import { useMemo } from "preact/hooks";
import { useApi } from "../api.ts";
import { Card, Wait } from "../parts/basics.tsx";
import type { Contest, GameMap } from "../types.ts";
import { counted, KINDS } from "../words.ts";

const asText = (text: string) =>
  Object.assign(document.createElement("span"), { textContent: text }).innerHTML;

// The text is the game's own, but for the organiser's figures. Its links lead to files that a server does not have.
const markdown = new Marked({
  renderer: {
    html: ({ text }) => asText(text),
    image: ({ text }) => asText(text),
    link({ tokens }) {
      return this.parser.parseInline(tokens);
    },
  },
});

export function Rules({ contest }: { contest: Contest }) {
  const rules = useApi<{ markdown: string; maps: GameMap[] }>(`contests/${contest.id}/rules`);
  const html = useMemo(() => markdown.parse(rules.data?.markdown ?? "", { async: false }), [rules.data]);
  return (
    <Wait for={rules}>
      {({ maps }) => (
        <>
          <Card title="This contest">
            <Accepted contest={contest} />
            <p>
              Two teams meet in each match, with {counted(contest.team_size, "seat")} each. Maps:{" "}
              {contest.maps.join(", ")}.
            </p>
            {contest.config.trim() && <pre>{contest.config}</pre>}
            <div class="row">
              {contest.config.trim() && <Save name={`${contest.id}.toml`} text={contest.config} />}
              {maps.flatMap(({ name, text, files }) =>
                Object.entries({ map: text, ...files }).map(
                  ([kind, file]) => file && <Save key={name + kind} name={`${name}.${kind}`} text={file} />,
                ),
              )}
            </div>
          </Card>
          <article class="card prose" dangerouslySetInnerHTML={{ __html: html }} />
        </>
      )}
    </Wait>
  );
}

export function Accepted({ contest: { kinds, python, max_upload_bytes } }: { contest: Contest }) {
  const packages = python?.packages.length ? `and these packages: ${python.packages.join(", ")}` : "alone";
  return (
    <>
      <p class="row">
        It accepts{" "}
        {kinds.map((kind) => (
          <span key={kind} class="badge">
            {KINDS[kind]}
          </span>
        ))}{" "}
        of up to {max_upload_bytes >> 20} MiB.
      </p>
      {python && (
        <p class="quiet">
          Python is {python.version}, with its standard library {packages}. A bot has no network, starts no
          process, and reads only its own files.
        </p>
      )}
    </>
  );
}

function Save({ name, text }: { name: string; text: string }) {
  const href = useMemo(() => URL.createObjectURL(new Blob([text])), [text]);
  return (
    <a class="button" href={href} download={name}>
      {name}
    </a>
  );
}
