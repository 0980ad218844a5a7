import { useEffect, useMemo, useState } from "preact/hooks";
import type { Contest } from "../types.ts";
import { when } from "../words.ts";

/** By the server's clock, which is the one that counts. */
export function Countdown({
  contest,
  deadline = contest.deadline,
}: {
  contest: Contest;
  deadline?: number | null;
}) {
  const lead = useMemo(() => contest.now - Date.now() / 1000, [contest.now]);
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  const now = Date.now() / 1000 + lead;
  const [label, moment] =
    contest.opens && now < contest.opens ? ["Opens in", contest.opens] : ["Deadline in", deadline];
  if (!moment) return null;
  return (
    <p class="countdown" title={when(moment)}>
      {now > moment ? (
        "The deadline has passed"
      ) : (
        <>
          {label} <b>{span(moment - now)}</b>
        </>
      )}
    </p>
  );
}

function span(seconds: number): string {
  const [days, clock] = [Math.floor(seconds / 86_400), new Date(1000 * seconds).toISOString().slice(11, 19)];
  return days > 0 ? `${days} d ${clock}` : clock;
}
