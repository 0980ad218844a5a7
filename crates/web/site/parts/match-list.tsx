import { useState } from "preact/hooks";
import { query, useApi } from "../api.ts";
import type { Match, Side } from "../types.ts";
import { counted, number, when } from "../words.ts";
import { BotLink, Table, Wait } from "./basics.tsx";

const PAGE = 50;

type Props = {
  path: string;
  filters?: Record<string, string>;
  /** The version that is always shown first. */
  from?: number;
};

export function MatchList({ path, filters, from }: Props) {
  const [pages, setPages] = useState<number[]>([]);
  const before = pages.at(-1);
  const matches = useApi<Match[]>(path + query({ ...filters, before }), before ? 0 : 5);
  const row = (match: Match) => {
    const [first, second] = match.bots[1].id === from ? [match.bots[1], match.bots[0]] : match.bots;
    return [
      <Player key="first" side={first} />,
      <span key="outcome" class={`outcome ${first.outcome}`}>
        {{ win: "beat", draw: "drew", loss: "lost to" }[first.outcome]}
      </span>,
      <Player key="second" side={second} />,
      match.map,
      number(match.steps),
      `${when(match.ended)}${match.rated ? "" : ", unrated"}`,
      <a key="watch" href={`/matches/${match.id}`}>
        {match.has_replay ? "Watch" : "Result"}
      </a>,
    ];
  };
  return (
    <Wait for={matches}>
      {(list) => (
        <>
          {list.length === 0 ? (
            <p class="quiet">There are no such matches.</p>
          ) : (
            <Table
              head={["Bot", "Result", "Opponent", "Map?", "#Steps?", "When?", ""]}
              rows={list.map(row)}
            />
          )}
          <div class="row">
            {before && (
              <button type="button" onClick={() => setPages(pages.slice(0, -1))}>
                Newer
              </button>
            )}
            {list.length === PAGE && (
              <button type="button" onClick={() => setPages([...pages, list.at(-1)?.id ?? 0])}>
                Older
              </button>
            )}
          </div>
        </>
      )}
    </Wait>
  );
}

function Player({ side }: { side: Side }) {
  return (
    <>
      <BotLink bot={side} />{" "}
      {side.faults > 0 && <span class="badge bad">{counted(side.faults, "fault")}</span>}
    </>
  );
}
