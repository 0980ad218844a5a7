import { useState } from "preact/hooks";
import { useApi } from "../api.ts";
import { BotLink, Card, Select, Table, Wait } from "../parts/basics.tsx";
import { Bracket, champion } from "../parts/bracket.tsx";
import { useSession } from "../session.ts";
import type { Contest, Show } from "../types.ts";
import { counted, number } from "../words.ts";

export const waitingWords = ({ entries, ready }: Show) =>
  ready
    ? "Every match has been played. The results are about to be revealed."
    : `${counted(entries, "entry is", "entries are")} playing, in private.`;

export function FinalsTab({ contest }: { contest: Contest }) {
  const finals = useApi<Show>(`contests/${contest.id}/finals`, 2);
  const [watching, setWatching] = useState<number[]>([]);
  const { team } = useSession();
  const row = (place: Show["table"][number], index: number) => [
    index + 1,
    <BotLink key="bot" bot={place} />,
    `${number(place.points)} of ${number(place.matches)}`,
    number(place.rating),
    place.rating_interval.map(number).join(" to "),
  ];
  return (
    <Wait for={finals}>
      {(show) =>
        show.revealed === 0 ? (
          <p class="notice">{waitingWords(show)}</p>
        ) : (
          <>
            <Card title={champion(show) ? `${champion(show)?.name} wins` : "The bracket"}>
              <Bracket show={show} onWatch={setWatching} />
              {watching.length > 0 && <Meeting key={watching[0]} contest={contest.id} matches={watching} />}
            </Card>
            <Card title="The round robin">
              <Table
                head={["#Place", "Bot", "#Points", "#Rating?", "#95% interval?"]}
                rows={show.table.map(row)}
                mark={(index) => show.table[index]?.name === team?.name}
              />
            </Card>
          </>
        )
      }
    </Wait>
  );
}

export function Meeting({ contest, matches }: { contest: string; matches: number[] }) {
  const [chosen, setChosen] = useState(`${matches[0]}`);
  const path = `/api/contests/${contest}/finals/${chosen}`;
  return (
    <>
      <div class="row">
        <Select
          label="Match"
          value={chosen}
          onChange={setChosen}
          options={matches.map((match, index) => [`${match}`, `${index + 1} of ${matches.length}`])}
        />
        <a class="button" href={`${path}/replay`} download>
          Download
        </a>
      </div>
      <iframe class="viewer" title="A match of the finals" src={`${path}/watch`} allow="fullscreen" />
    </>
  );
}
