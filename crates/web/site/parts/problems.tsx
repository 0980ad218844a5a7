import type { Problem, Verdict } from "../types.ts";
import { sentence } from "../words.ts";

export function Problems({ problems }: { problems: Problem[] }) {
  const title = ({ kind, file, line, step }: Problem) =>
    [
      kind === "load" ? "It cannot be run" : kind,
      file && `${file}, line ${line}`,
      step !== null && `step ${step}`,
    ]
      .filter(Boolean)
      .join(" · ");
  return (
    <>
      {problems.map((problem) => (
        <div key={problem.message} class={problem.kind === "correction" ? "problem mild" : "problem"}>
          <b>{title(problem)}</b>
          <pre>{problem.message}</pre>
        </div>
      ))}
    </>
  );
}

export function VerdictNotice({ verdict }: { verdict: Verdict }) {
  return (
    <>
      {verdict.status === "rejected" ? (
        <p class="notice bad" role="alert">
          Rejected, so your entry stays as it was.
        </p>
      ) : (
        <p class="notice good" role="status">
          {verdict.known
            ? `This is your version ${verdict.version} again, and it keeps its rating.`
            : `Accepted as version ${verdict.version}.`}{" "}
          <a href={`/versions/${verdict.id}`}>Follow it on the ladder</a>
        </p>
      )}
      {verdict.warning && <p class="notice">{sentence(verdict.warning)}</p>}
      <Problems problems={verdict.problems} />
    </>
  );
}
