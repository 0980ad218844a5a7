import type { FunctionComponent } from "preact";
import { useApi } from "../api.ts";
import { Heading, Tabs, Wait } from "../parts/basics.tsx";
import { Standpoint } from "../parts/progress.tsx";
import type { Contest } from "../types.ts";
import { sentence } from "../words.ts";
import { Bots } from "./bots.tsx";
import { Editor } from "./editor.tsx";
import { FinalsTab } from "./finals.tsx";
import { LeaderboardTab } from "./leaderboard.tsx";
import { QueueTab } from "./queue.tsx";
import { Rules } from "./rules.tsx";

const TABS: [string, string, FunctionComponent<{ contest: Contest }>][] = [
  ["", "Leaderboard", LeaderboardTab],
  ["/rules", "Rules", Rules],
  ["/editor", "Editor", Editor],
  ["/bots", "Your bots", Bots],
  ["/matches", "Matches", QueueTab],
  ["/finals", "Finals", FinalsTab],
];

export function ContestPage({ id, tab }: { id?: string; tab?: string }) {
  const contest = useApi<Contest>(`contests/${encodeURIComponent(id ?? "")}`, 10);
  const Tab = TABS.find(([path]) => path === `/${tab}`)?.[2] ?? LeaderboardTab;
  return (
    <Wait for={contest}>
      {(about) => (
        <>
          <Heading title={about.title}>{sentence(about.summary)}</Heading>
          <Standpoint contest={about} />
          <Tabs
            tabs={TABS.filter(([, , tab]) => tab !== FinalsTab || about.has_finals).map(([path, label]) => [
              `/contests/${about.id}${path}`,
              label,
            ])}
          />
          <Tab key={about.id} contest={about} />
        </>
      )}
    </Wait>
  );
}
