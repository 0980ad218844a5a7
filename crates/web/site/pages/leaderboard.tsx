import { useState } from "preact/hooks";
import { useApi } from "../api.ts";
import { BotLink, Card, Input, Select, Table, Wait } from "../parts/basics.tsx";
import { useSession } from "../session.ts";
import type { Contest, Leaderboard, Standing } from "../types.ts";
import { counted, number, ranks, record } from "../words.ts";

export function LeaderboardTab({ contest }: { contest: Contest }) {
  const [past, setPast] = useState("");
  const [search, setSearch] = useState("");
  const board = useApi<Leaderboard>(
    `contests/${contest.id}/${past ? `seasons/${past}` : "leaderboard"}`,
    past ? 0 : 2,
  );
  const earlier = Array.from({ length: contest.season - 1 }, (_, index): [string, string] => [
    `${index + 1}`,
    `Season ${index + 1}`,
  ]);
  return (
    <Card>
      <div class="row">
        {contest.entries > 20 && (
          <Input
            label="Find a team"
            type="search"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
        {earlier.length > 0 && (
          <Select
            label="Season"
            value={past}
            onChange={setPast}
            options={[["", "Now"], ...earlier.reverse()]}
          />
        )}
      </div>
      <Wait for={board}>
        {({ standings, unrated, matches, anchor }) => (
          <>
            <Standings standings={standings} search={search} />
            {unrated.length > 0 && !past && (
              <p class="waiting">
                <span class="quiet">Waiting for their first matches:</span>
                {unrated.map((bot) => (
                  <BotLink key={bot.id} bot={bot} />
                ))}
              </p>
            )}
            <p class="quiet small">
              From {counted(matches, "match", "matches")}. Ratings are in Elo above {anchor}, and each bar is
              a 95% interval. Bots that cannot be told apart share a range of ranks. A rating is provisional
              until its interval is {contest.settle_width} wide, or its bot has played{" "}
              {number(contest.settle_matches)} matches.
            </p>
          </>
        )}
      </Wait>
    </Card>
  );
}

export function Standings({ standings, search = "" }: { standings: Standing[]; search?: string }) {
  const { team } = useSession();
  const shown = standings.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const ratings = standings.map(({ rating }) => rating);
  const [lowest, highest] = [Math.min(...ratings) - 150, Math.max(...ratings) + 150];
  const at = (rating: number) =>
    `${Math.min(100, Math.max(0, (100 * (rating - lowest)) / (highest - lowest)))}%`;
  const row = (standing: Standing) => {
    const [low, high] = standing.rating_interval;
    return [
      ranks(standing),
      <>
        <BotLink bot={standing} /> {!standing.settled && <span class="badge">provisional</span>}
      </>,
      <b key="rating">{number(standing.rating)}</b>,
      <span key="error" class="quiet">
        ±{Math.round((high - low) / 2)}
      </span>,
      <svg key="bar" class="interval" role="img" aria-label={`${low} to ${high}`}>
        <line x1={at(low)} x2={at(high)} y1="50%" y2="50%" />
        <circle cx={at(standing.rating)} cy="50%" r="4.5" />
      </svg>,
      record(standing),
    ];
  };
  const head = ["#Rank", "Bot", "#Rating", "#", "Interval?", "#Won / drawn / lost?"];
  return <Table head={head} rows={shown.map(row)} mark={(index) => shown[index]?.name === team?.name} />;
}
