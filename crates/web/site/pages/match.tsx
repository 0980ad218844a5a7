import { useEffect } from "preact/hooks";
import { useApi } from "../api.ts";
import { BotLink, Card, Heading, Table, Wait } from "../parts/basics.tsx";
import { useSession } from "../session.ts";
import type { Match } from "../types.ts";
import { counted, when } from "../words.ts";

export function MatchPage({ id }: { id?: string }) {
  const match = useApi<Match>(`matches/${encodeURIComponent(id ?? "")}`);
  const isBooked = match.error?.message.includes("not been played yet") ?? false;
  useEffect(() => {
    const timer = isBooked ? setInterval(match.reload, 1000) : 0;
    return () => clearInterval(timer);
  }, [isBooked, match.reload]);
  if (isBooked) return <p class="quiet loading">The match is in the queue…</p>;
  return <Wait for={match}>{(played) => <Played match={played} />}</Wait>;
}

function Played({ match: { id, contest, bots, rated, ended, map, steps, has_replay } }: { match: Match }) {
  const { team } = useSession();
  const seat = bots.find(({ name }) => name === team?.name)?.seat ?? 0;
  const rows = bots.map((side) => [
    <BotLink key="bot" bot={side} />,
    side.outcome,
    side.score,
    side.faults,
    side.corrections,
  ]);
  return (
    <>
      <Heading
        title={`${bots[0].name} against ${bots[1].name}`}
        above={<a href={`/contests/${contest}`}>{contest}</a>}
      >
        {rated ? "Rated" : "Unrated"}, {counted(steps, "step")} on the {map} map, {when(ended)}.
      </Heading>
      {has_replay ? (
        <iframe class="viewer tall" title="The match" src={`/api/matches/${id}/watch`} allow="fullscreen" />
      ) : (
        <p class="notice">An admin has deleted this match's replay.</p>
      )}
      <div class="columns">
        <Card title="Result">
          <Table head={["Bot", "Result", "#Score", "#Faults", "#Corrections?"]} rows={rows} />
        </Card>
        {has_replay && (
          <Card title="Find out why">
            <p>
              <a href={`/api/matches/${id}/replay`} download>
                Download the replay
              </a>
              , and feed your bot what it saw. It holds your own team's logs, and nobody else's.
            </p>
            <pre>{`botyard replay rerun match-${id}.replay --seat ${seat} BOT`}</pre>
          </Card>
        )}
      </div>
    </>
  );
}
