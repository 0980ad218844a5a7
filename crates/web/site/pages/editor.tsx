import { useEffect, useRef, useState } from "preact/hooks";
import { call, query, useAction, useApi } from "../api.ts";
import { Card, MembersOnly, Result, Select, Wait } from "../parts/basics.tsx";
import { Code } from "../parts/code.tsx";
import { Problems, VerdictNotice } from "../parts/problems.tsx";
import type { Contest, Draft, Problem, Starter, Tried, Verdict } from "../types.ts";
import { counted, KINDS } from "../words.ts";

const SAVE_MILLISECONDS = 800;
/** Browsers refuse to send more than this on behalf of a page that is closing. */
const PARTING_BYTES = 60_000;
const NO_PROBLEMS: Problem[] = [];

export function Editor({ contest }: { contest: Contest }) {
  return (
    <MembersOnly to="write a bot here">
      <Desk contest={contest} />
    </MembersOnly>
  );
}

function Desk({ contest }: { contest: Contest }) {
  const starters = useApi<Starter[]>(`contests/${contest.id}/starters`);
  const drafts = useApi<Draft[]>(`contests/${contest.id}/drafts`);
  const workshop = (all: Starter[], saved: Draft[]) =>
    all.length > 0 ? (
      <Workshop contest={contest} starters={all} drafts={saved} />
    ) : (
      <p class="notice">
        This contest takes no language that can be edited here. Upload a bot under “Your bots”.
      </p>
    );
  return <Wait for={starters}>{(all) => <Wait for={drafts}>{(saved) => workshop(all, saved)}</Wait>}</Wait>;
}

/** Holds the text of each file, and saves it soon after each change. */
function useDrafts(contest: string, saved: Draft[]) {
  const texts = useRef(new Map(saved.map(({ file, text }) => [file, text]))).current;
  const unsaved = useRef(new Set<string>()).current;
  const [timer, queue] = [useRef(0), useRef(Promise.resolve())];
  const [status, setStatus] = useState("");
  const send = async () => {
    for (const file of [...unsaved]) {
      const text = texts.get(file) ?? "";
      await call(
        "PUT",
        `contests/${contest}/drafts/${file}`,
        { text },
        new Blob([text]).size < PARTING_BYTES / 2,
      );
      if (texts.get(file) === text) unsaved.delete(file);
    }
    if (unsaved.size === 0) setStatus("Draft saved");
  };
  const save = () => {
    clearTimeout(timer.current);
    // One at a time, so that an older text cannot arrive last.
    queue.current = queue.current.then(send).catch((error: Error) => {
      setStatus(`Not saved: ${error.message}`);
      timer.current = setTimeout(save, 5 * SAVE_MILLISECONDS);
    });
  };
  useEffect(() => {
    const warn = (event: Event) => {
      if (unsaved.size === 0) return;
      save();
      event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => {
      removeEventListener("beforeunload", warn);
      save();
    };
  }, []);
  const write = (file: string, text: string) => {
    texts.set(file, text);
    unsaved.add(file);
    setStatus("Saving…");
    clearTimeout(timer.current);
    timer.current = setTimeout(save, SAVE_MILLISECONDS);
  };
  return { texts, write, status };
}

function Workshop({ contest, starters, drafts }: { contest: Contest; starters: Starter[]; drafts: Draft[] }) {
  const [chosen, setChosen] = useState(drafts[0]?.file ?? "");
  const [opponent, setOpponent] = useState("rookie");
  const [map, setMap] = useState("0");
  const [restarts, setRestarts] = useState(0);
  const [news, setNews] = useState<{ tried?: Tried; verdict?: Verdict }>({});
  const { texts, write, status } = useDrafts(contest.id, drafts);
  const action = useAction();
  const {
    file,
    kind,
    text: starter,
  } = starters.find((each) => each.file === chosen) ?? (starters[0] as Starter);

  const send = <T,>(path: string, fields = {}) =>
    call<T>(
      "POST",
      `contests/${contest.id}/${path}${query({ file, ...fields })}`,
      new Blob([texts.get(file) ?? starter]),
    );
  const play = (seed?: string) => {
    setNews({});
    action.run(async () => setNews({ tried: await send<Tried>("trials", { opponent, map, seed }) }));
  };
  const submit = () => action.run(async () => setNews({ verdict: await send<Verdict>("versions") }));
  const restart = () => {
    if (!confirm("Replace your draft with the starter?")) return;
    write(file, starter);
    setRestarts(restarts + 1);
  };
  const choose = (other: string) => {
    setChosen(other);
    setNews({});
  };
  const { tried, verdict } = news;
  return (
    <div class="workshop">
      <Card>
        <div class="row">
          <Select
            label="Language"
            value={file}
            onChange={choose}
            options={starters.map((each) => [each.file, `${KINDS[each.kind]} (${each.file})`])}
          />
          <button type="button" onClick={restart}>
            Start again
          </button>
          <span class="quiet small status" aria-live="polite">
            {status}
          </span>
        </div>
        <Code
          key={`${file} ${restarts}`}
          file={`bot${file.slice(file.lastIndexOf("."))}`}
          kind={kind}
          text={texts.get(file) ?? starter}
          problems={(tried ?? verdict)?.problems ?? NO_PROBLEMS}
          onChange={(text) => write(file, text)}
          onRun={() => action.busy || play()}
        />
      </Card>
      <Card>
        <div class="row">
          <Select
            label="Opponent"
            value={opponent}
            onChange={setOpponent}
            options={contest.house.map(({ name }) => [name, `house:${name}`])}
          />
          {contest.maps.length > 1 && (
            <Select
              label="Map"
              value={map}
              onChange={setMap}
              options={contest.maps.map((name, index) => [`${index}`, name])}
            />
          )}
          <button type="button" disabled={action.busy} onClick={() => play()} title="Ctrl-Enter">
            Try it
          </button>
          {tried?.outcome && (
            <button type="button" onClick={() => play(tried.seed)}>
              Same match again
            </button>
          )}
          <button type="button" class="primary" disabled={action.busy} onClick={submit}>
            Submit
          </button>
        </div>
        <Result of={action} />
        {action.busy && <p class="quiet loading">Playing…</p>}
        {verdict && <VerdictNotice verdict={verdict} />}
        {tried && <Trial tried={tried} />}
        {!tried && !verdict && !action.busy && (
          <p class="quiet">
            “Try it” plays one match against a house bot, which only you see, with whatever your bot prints.
            “Submit” checks the bot and makes it your team's entry on the ladder.
          </p>
        )}
      </Card>
    </div>
  );
}

function Trial({ tried: { outcome, steps, cut_short, problems } }: { tried: Tried }) {
  return (
    <>
      {outcome && (
        <p class={`notice ${{ win: "good", draw: "", loss: "bad" }[outcome]}`} role="status">
          You {{ win: "won", draw: "drew", loss: "lost" }[outcome]} after {counted(steps, "step")}.{" "}
          {cut_short && "Your bot was too slow to be asked to the end of a trial. "}
          <a href="/api/trial/watch" target="_blank" rel="noopener">
            Full screen
          </a>{" "}
          ·{" "}
          <a href="/api/trial/replay" download>
            Download
          </a>
        </p>
      )}
      <Problems problems={problems} />
      {outcome && <iframe class="viewer" title="The trial match" src="/api/trial/watch" allow="fullscreen" />}
    </>
  );
}
