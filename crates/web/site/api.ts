import { useCallback, useEffect, useState } from "preact/hooks";

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** A blob is sent as it is, and anything else as JSON. */
export async function call<T>(method: string, path: string, body?: unknown, keepalive = false): Promise<T> {
  const response = await fetch(`/api/${path}`, {
    method,
    keepalive,
    headers: { "x-botyard-page": "1" },
    body: body instanceof Blob || body === undefined ? body : JSON.stringify(body),
  }).catch(() => Promise.reject(new Refusal("the server cannot be reached", 0)));
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw new Refusal(answer?.error ?? `the server answered with status ${response.status}`, response.status);
}

/** Leaves out what is empty. */
export function query(fields: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== "");
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

export type Loaded<T> = { data?: T; error?: Refusal; reload: () => void };

/** Loads `path`, and again every so many seconds while the page is in sight. With no path it loads nothing. */
export function useApi<T>(path: string | undefined, everySeconds = 0): Loaded<T> {
  const [state, setState] = useState<{ path?: string; data?: T; error?: Refusal }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    if (path === undefined) return;
    let [wanted, timer] = [true, 0];
    const later = () => {
      if (wanted && everySeconds)
        timer = setTimeout(() => (document.hidden ? later() : load()), 1000 * everySeconds);
    };
    const load = () =>
      call<T>("GET", path)
        .then(
          (data) => wanted && setState({ path, data }),
          (error) =>
            wanted && setState((old) => ({ path, error, data: old.path === path ? old.data : undefined })),
        )
        .finally(later);
    load();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, everySeconds, round]);
  const reload = useCallback(() => setRound((before) => before + 1), []);
  return state.path === path ? { ...state, reload } : { reload };
}

export type Action = { busy: boolean; error?: string; note?: string; run: (work: Work) => void };

/** A string that it gives is shown as a note. */
export type Work = () => Promise<unknown>;

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });
  const run = (work: Work) => {
    setState({ busy: true });
    work().then(
      (note) => setState({ busy: false, note: typeof note === "string" ? note : undefined }),
      (error: Error) => setState({ busy: false, error: error.message }),
    );
  };
  return { ...state, run };
}
