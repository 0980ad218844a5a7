import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { call, useApi } from "../api.ts";
import { BotLink, Card, Deed, Heading, Select, Table, Wait } from "../parts/basics.tsx";
import { MatchList } from "../parts/match-list.tsx";
import { RatingChart } from "../parts/rating-chart.tsx";
import { useSession } from "../session.ts";
import type { Contest, Profile } from "../types.ts";
import { isHouse, KINDS, number, ranks, record, share, when } from "../words.ts";

export function VersionPage({ id }: { id?: string }) {
  const profile = useApi<Profile>(`versions/${encodeURIComponent(id ?? "")}`, 3);
  const contest = useApi<Contest>(profile.data && `contests/${profile.data.contest}`);
  return (
    <Wait for={profile}>
      {(bot) => <Wait for={contest}>{(about) => <Career key={id} bot={bot} contest={about} />}</Wait>}
    </Wait>
  );
}

function Career({ bot, contest }: { bot: Profile; contest: Contest }) {
  const [{ team, admin }, { route }] = [useSession(), useLocation()];
  const { standing, ratings, opponents } = bot;
  const challenge = async () => {
    const booked = await call<{ matches: number[] }>("POST", `contests/${contest.id}/challenges`, {
      opponent: bot.id,
    });
    route(`/matches/${booked.matches[0]}`);
  };
  const isOurs = bot.team !== null && bot.team === team?.id;
  const last = ratings.at(-1);
  const figures = standing
    ? {
        Rank: ranks(standing),
        Rating: number(standing.rating),
        "95% interval": standing.rating_interval.map(number).join(" to "),
        "Won / drawn / lost": record(standing),
      }
    : { Rank: last ? "retired" : "none yet", Rating: last ? number(last.rating) : "none yet" };
  return (
    <>
      <Heading
        title={isHouse(bot) ? bot.name : `${bot.name}, version ${bot.version}`}
        above={<a href={`/contests/${contest.id}`}>{contest.title}</a>}
      >
        {bot.kind
          ? `${KINDS[bot.kind]}, submitted ${when(bot.submitted)}.`
          : contest.house.find(({ name }) => bot.name === `house:${name}`)?.about}
      </Heading>
      <div class="row">
        {team && !(isOurs && standing) && <Deed act={challenge}>Challenge it, unrated</Deed>}
        {(isOurs || admin) && bot.kind && bot.kind !== "remote" && (
          <a class="button" href={`/api/versions/${bot.id}/source`} download>
            Source
          </a>
        )}
        {bot.siblings.length > 1 && (
          <Select
            label="Version"
            value={`${bot.id}`}
            onChange={(other) => route(`/versions/${other}`)}
            options={bot.siblings.map(({ id, version }) => [`${id}`, `${version}`])}
          />
        )}
      </div>
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name} class="card">
            <dt>
              {name}
              {name === "Rating" && standing && !standing.settled && ", provisional"}
            </dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <div class="columns">
        <Card title="Rating over time">
          {ratings.length ? <RatingChart ratings={ratings} /> : <p class="quiet">It has not played yet.</p>}
        </Card>
        <Card title="Head to head">
          <div class="short">
            <Table
              head={["Opponent", "#Won / drawn / lost", "#Score"]}
              rows={opponents.map((other) => [
                <BotLink key="bot" bot={other} />,
                record(other),
                `${Math.round(100 * share(other))}%`,
              ])}
            />
          </div>
        </Card>
      </div>
      <Matches bot={bot} maps={contest.maps} />
    </>
  );
}

function Matches({ bot, maps }: { bot: Profile; maps: string[] }) {
  const [filters, setFilters] = useState<Record<string, string>>({});
  const filter = (label: string, name: string, options: [string, string][]) => (
    <Select
      label={label}
      value={filters[name] ?? ""}
      options={options}
      onChange={(value) => setFilters({ ...filters, [name]: value })}
    />
  );
  const opponents = bot.opponents.map((other): [string, string] => [
    `${other.id}`,
    isHouse(other) ? other.name : `${other.name} v${other.version}`,
  ]);
  return (
    <Card title="Matches">
      <div class="row">
        {filter("Result", "outcome", [
          ["", "any"],
          ["loss", "losses"],
          ["draw", "draws"],
          ["win", "wins"],
        ])}
        {filter("Against", "opponent", [["", "anyone"], ...opponents])}
        {filter("Its faults", "faulty", [
          ["", "either way"],
          ["true", "some"],
          ["false", "none"],
        ])}
        {maps.length > 1 &&
          filter("Map", "map", [
            ["", "any"],
            ...maps.map((name, index): [string, string] => [`${index}`, name]),
          ])}
        {filter("Kind", "rated", [
          ["", "rated"],
          ["false", "challenges"],
        ])}
      </div>
      <MatchList
        key={JSON.stringify(filters)}
        path={`versions/${bot.id}/matches`}
        filters={filters}
        from={bot.id}
      />
    </Card>
  );
}
