import { useApi } from "../api.ts";
import { useSession } from "../session.ts";
import type { Contest, Progress, TeamProgress } from "../types.ts";
import { sentence, when } from "../words.ts";
import { Countdown } from "./countdown.tsx";

/** The deadline and the milestones, as they stand for the reader's team. */
export function Standpoint({ contest }: { contest: Contest }) {
  const { team } = useSession();
  const ours = useApi<TeamProgress>(team ? `contests/${contest.id}/progress` : undefined, 3).data;
  const deadline = ours?.deadline ?? contest.deadline;
  return (
    <>
      <div class="row standpoint">
        <Countdown contest={contest} deadline={deadline} />
        {deadline && (
          <span class="quiet small">
            {when(deadline)}
            {ours?.final_version ? `. Your version ${ours.final_version} counts.` : ""}
          </span>
        )}
        {ours?.milestones.map((progress) => (
          <Goal key={progress.goal} progress={progress} />
        ))}
      </div>
      {ours?.disqualified && <p class="notice bad">Your team is disqualified from this contest.</p>}
      {ours?.warning && <p class="notice">{sentence(ours.warning)}</p>}
    </>
  );
}

function Goal({ progress: { goal, wins, reached } }: { progress: Progress }) {
  return (
    <span class={reached ? "badge good" : "badge"}>
      {reached ? "✓" : "Goal:"} {goal}
      {wins !== null && !reached && ` (your best is ${wins})`}
    </span>
  );
}
