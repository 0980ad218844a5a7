import { call, useApi } from "../api.ts";
import { Card, Deed } from "../parts/basics.tsx";
import type { FinalsState, Spec } from "../types.ts";
import { counted, number, sentence } from "../words.ts";

export function FinalsAdmin({ id, spec }: { id: string; spec: Spec }) {
  const path = `admin/contests/${id}/finals`;
  const { data, error, reload } = useApi<FinalsState>(path, 2);
  const state = error?.status === 404 ? undefined : data;
  const step =
    (method: string, ending = "", body?: unknown) =>
    () =>
      call(method, path + ending, body).then(reload);
  return (
    <div class="columns">
      <Card title="Finals">
        <p>
          Each pair of frozen entries plays {counted(spec.finals_games, "match", "matches")} on secret seeds,
          and the best {spec.bracket_size} go on to a bracket. Nobody sees a result until you reveal it, and
          that includes you.
        </p>
        {state && (
          <>
            <progress max={state.matches} value={state.played} />
            <p>
              {counted(state.entries, "entry has", "entries have")} played {number(state.played)} of{" "}
              {number(state.matches)} matches.{" "}
              {state.stages !== null && `${state.revealed} of ${state.stages} stages are revealed.`}
            </p>
          </>
        )}
        {state?.failure && <p class="notice bad">They stopped: {sentence(state.failure)}</p>}
        <div class="row">
          {(error?.status === 404 || state?.failure) && (
            <Deed act={step("POST")}>{state ? "Go on" : "Start the finals"}</Deed>
          )}
          {state?.stages && state.revealed < state.stages && (
            <Deed act={step("POST", "/reveal", { stage: state.revealed + 1 })}>Reveal the next stage</Deed>
          )}
          {state && (
            <Deed ask="Their matches will be gone for good. Go on?" act={step("DELETE")}>
              Discard them
            </Deed>
          )}
        </div>
      </Card>
      <Card title="The show, and afterwards">
        <p>
          The projector page has the standings, a match, the countdown and the join address. Once the finals
          start, it has the bracket, and you reveal it from there.
        </p>
        <a class="button primary" href={`/projector/${id}`}>
          Projector
        </a>
        <p>
          The export has the grades, the sources, a static site with replays, and once all is revealed the
          finals' manifests.
        </p>
        <a class="button" href={`/api/admin/contests/${id}/export.zip`} download>
          Export, as a zip
        </a>
      </Card>
    </div>
  );
}
