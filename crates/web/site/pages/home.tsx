import { useApi } from "../api.ts";
import { Heading, Wait } from "../parts/basics.tsx";
import type { Listing } from "../types.ts";
import { counted, sentence, when } from "../words.ts";

export function Home() {
  const contests = useApi<Listing[]>("contests", 30);
  return (
    <>
      <Heading title="Contests">Write a bot, and it fights for a place on the leaderboard.</Heading>
      <Wait for={contests}>
        {(list) => (
          <div class="tiles">
            {list.length === 0 && <p class="quiet">The organiser has made no contest yet.</p>}
            {list.map((contest) => (
              <a key={contest.id} class="card tile" href={`/contests/${contest.id}`}>
                <h2>{contest.title}</h2>
                <p>{sentence(contest.summary)}</p>
                <small>
                  {contest.entries ? counted(contest.entries, "team") : "Only the house bots so far"}
                  {contest.deadline && `. Deadline: ${when(contest.deadline)}`}
                </small>
              </a>
            ))}
          </div>
        )}
      </Wait>
    </>
  );
}
