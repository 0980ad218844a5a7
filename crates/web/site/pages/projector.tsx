import { useEffect, useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { call, useApi } from "../api.ts";
import { Deed, Heading, Table, Wait } from "../parts/basics.tsx";
import { Bracket, champion } from "../parts/bracket.tsx";
import { Countdown } from "../parts/countdown.tsx";
import { useSession } from "../session.ts";
import type { Contest, Leaderboard, Match, Overview, Show } from "../types.ts";
import { isHouse, number, ranks } from "../words.ts";
import { Meeting, waitingWords } from "./finals.tsx";

const LINES = 12;
const FEATURE_SECONDS = 60;

/** Its results come from the public API even for the admin, so that it can show nothing too soon. */
export function Projector({ id }: { id?: string }) {
  const contest = useApi<Contest>(`contests/${encodeURIComponent(id ?? "")}`, 3);
  return (
    <div class="projector">
      <Wait for={contest}>
        {(about) => (about.has_finals ? <Finals contest={about} /> : <Ladder contest={about} />)}
      </Wait>
    </div>
  );
}

function Ladder({ contest }: { contest: Contest }) {
  const standings = useApi<Leaderboard>(`contests/${contest.id}/leaderboard`, 2).data?.standings ?? [];
  const rows = standings.slice(0, LINES).map((standing) => [
    ranks(standing),
    <bdi key="name" class={isHouse(standing) ? "quiet" : undefined}>
      {standing.name}
    </bdi>,
    number(standing.rating),
  ]);
  return (
    <>
      <header>
        <Heading title={contest.title} />
        <Countdown contest={contest} />
      </header>
      <div class="stage">
        <aside>
          <Table head={["#Rank", "Team", "#Rating"]} rows={rows} />
          <Invitation />
        </aside>
        <Featured
          leaders={standings
            .filter((standing) => !isHouse(standing))
            .concat(standings)
            .slice(0, 5)
            .map(({ id }) => id)}
        />
      </div>
    </>
  );
}

/** Shows a recent match of each leader in turn. */
function Featured({ leaders }: { leaders: number[] }) {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurn((before) => before + 1), 1000 * FEATURE_SECONDS);
    return () => clearInterval(timer);
  }, []);
  const leader = useMemo(() => leaders[turn % leaders.length], [turn, leaders.length > 0]);
  const matches = useApi<Match[]>(
    leader === undefined ? undefined : `versions/${leader}/matches?turn=${turn}`,
  ).data;
  const watchable = matches?.filter((match) => match.has_replay);
  const match = watchable?.find(({ bots }) => !bots.some(isHouse)) ?? watchable?.[0];
  return match ? (
    <iframe class="viewer" title="The featured match" src={`/api/matches/${match.id}/watch`} />
  ) : (
    <div class="viewer" />
  );
}

/** The join code is shown only while the admin is signed in on this screen. */
function Invitation() {
  const site = useApi<Overview>(useSession().admin ? "admin/site" : undefined, 10).data;
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const origin = (isLocal && site?.network_urls[0]) || location.origin;
  const { data, size } = useMemo(
    () => encode(`${origin}/join#${site?.join_code ?? ""}`, { border: 3 }),
    [origin, site?.join_code],
  );
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <div class="invitation">
      <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label="A QR code of the address">
        <path d={squares.join("")} />
      </svg>
      <p>
        Join at <b>{origin.replace(/^http:\/\//, "")}</b>
        {site?.join_code && (
          <>
            with the code <b>{site.join_code}</b>
          </>
        )}
      </p>
    </div>
  );
}

function Finals({ contest }: { contest: Contest }) {
  const finals = useApi<Show>(`contests/${contest.id}/finals`, 1);
  const [watching, setWatching] = useState<number[]>([]);
  const { admin } = useSession();
  const reveal = async (stage: number) => {
    await call("POST", `admin/contests/${contest.id}/finals/reveal`, { stage });
    setWatching([]);
    finals.reload();
  };
  return (
    <Wait for={finals}>
      {(show) => (
        <>
          <header>
            <Heading title={`${contest.title}: the finals`} />
            {champion(show) && (
              <p class="champion">
                <bdi>{champion(show)?.name}</bdi> wins
              </p>
            )}
            <div class="row">
              {watching.length > 0 && (
                <button type="button" onClick={() => setWatching([])}>
                  Back to the bracket
                </button>
              )}
              {admin && show.ready && show.revealed !== show.stages && (
                <Deed act={() => reveal(show.revealed + 1)}>
                  {show.revealed === 0 ? "Reveal the table" : "Reveal the next round"}
                </Deed>
              )}
            </div>
          </header>
          {show.revealed === 0 && <p class="suspense">{waitingWords(show)}</p>}
          {watching.length > 0 && <Meeting contest={contest.id} matches={watching} />}
          {show.revealed > 0 && watching.length === 0 && (
            <div class="stage">
              <aside>
                <Table
                  head={["#Place", "Round robin", "#Points"]}
                  rows={show.table
                    .slice(0, LINES + 4)
                    .map(({ name, points }, index) => [
                      index + 1,
                      <bdi key="name">{name}</bdi>,
                      number(points),
                    ])}
                  mark={(index) => index < show.bracket_size}
                />
              </aside>
              <Bracket show={show} onWatch={setWatching} />
            </div>
          )}
        </>
      )}
    </Wait>
  );
}
