import type { FunctionComponent } from "preact";
import { useApi } from "../api.ts";
import { Heading, Tabs, Wait } from "../parts/basics.tsx";
import type { Contest } from "../types.ts";
import { sentence } from "../words.ts";
import { Bots } from "./bots.tsx";
import { Editor } from "./editor.tsx";
import { LeaderboardTab } from "./leaderboard.tsx";
import { QueueTab } from "./queue.tsx";
import { Rules } from "./rules.tsx";

const TABS: [string, string, FunctionComponent<{ contest: Contest }>][] = [
  ["", "Leaderboard", LeaderboardTab],
  ["/rules", "Rules", Rules],
  ["/editor", "Editor", Editor],
  ["/bots", "Your bots", Bots],
  ["/matches", "Matches", QueueTab],
];

export function ContestPage({ id, tab }: { id?: string; tab?: string }) {
  const contest = useApi<Contest>(`contests/${encodeURIComponent(id ?? "")}`, 30);
  const Tab = TABS.find(([path]) => path === `/${tab}`)?.[2] ?? LeaderboardTab;
  return (
    <Wait for={contest}>
      {(about) => (
        <>
          <Heading title={about.title}>{sentence(about.summary)}</Heading>
          <Tabs tabs={TABS.map(([path, label]) => [`/contests/${about.id}${path}`, label])} />
          <Tab key={about.id} contest={about} />
        </>
      )}
    </Wait>
  );
}
