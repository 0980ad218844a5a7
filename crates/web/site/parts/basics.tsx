import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso";
import { type Action, type Loaded, useAction, type Work } from "../api.ts";
import { useSession } from "../session.ts";
import type { Named } from "../types.ts";
import { isHouse, sentence } from "../words.ts";

type Children = { children?: ComponentChildren };

/** Shows its content once that has come. It stays while a later load fails. */
export function Wait<T>(props: { for: Loaded<T>; children: (data: T) => ComponentChildren }) {
  const { data, error } = props.for;
  return (
    <>
      {error && (
        <p class="notice bad" role="alert">
          {sentence(error.message)}
        </p>
      )}
      {data === undefined ? !error && <p class="quiet loading">Loading…</p> : props.children(data)}
    </>
  );
}

export function Heading({ title, above, children }: Children & { title: string; above?: ComponentChildren }) {
  useEffect(() => {
    document.title = `${title} · Botyard`;
  }, [title]);
  return (
    <div class="heading">
      {above && <p class="above">{above}</p>}
      <h1>{title}</h1>
      {children && <p class="quiet">{children}</p>}
    </div>
  );
}

/** With `reveal`, it scrolls into view as it appears. */
export function Card({ title, reveal, children }: Children & { title?: string; reveal?: boolean }) {
  const card = useRef<HTMLElement>(null);
  useEffect(() => void (reveal && card.current?.scrollIntoView({ block: "nearest" })), []);
  return (
    <section class="card" aria-label={title} ref={card}>
      {title && <h2>{title}</h2>}
      {children}
    </section>
  );
}

/** Each tab is an address and a label. */
export function Tabs({ tabs }: { tabs: [string, string][] }) {
  const { path } = useLocation();
  return (
    <nav class="tabs" aria-label="Sections">
      {tabs.map(([href, label]) => (
        <a key={href} href={href} aria-current={href === path ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}

export function Result({ of }: { of: Action }) {
  if (of.error)
    return (
      <p class="notice bad" role="alert">
        {sentence(of.error)}
      </p>
    );
  return of.note ? (
    <p class="notice good" role="status">
      {of.note}
    </p>
  ) : null;
}

export type Fields = { text: (name: string) => string; data: FormData };

export function Form({
  submit,
  act,
  children,
}: Children & { submit: string; act: (fields: Fields) => ReturnType<Work> }) {
  const action = useAction();
  const onSubmit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    action.run(() => act({ data, text: (name) => String(data.get(name) ?? "") }));
  };
  return (
    <form onSubmit={onSubmit}>
      {children}
      <button type="submit" class="primary" disabled={action.busy}>
        {submit}
      </button>
      <Result of={action} />
    </form>
  );
}

export function Field({ label, hint, children }: Children & { label: string; hint?: ComponentChildren }) {
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child. */}
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

export function Input({
  label,
  hint,
  ...input
}: JSX.InputHTMLAttributes & { label: string; hint?: ComponentChildren }) {
  return (
    <Field label={label} hint={hint}>
      <input {...input} />
    </Field>
  );
}

type Choice = {
  label: string;
  value: string;
  options: [string, string][];
  onChange: (value: string) => void;
};

/** Each option is a value and its words. */
export function Select({ label, value, options, onChange }: Choice) {
  return (
    <Field label={label}>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** With `ask`, it wants that question confirmed first. */
export function Deed({ act, ask, children }: Children & { act: Work; ask?: string }) {
  const action = useAction();
  return (
    <>
      <button type="button" disabled={action.busy} onClick={() => (!ask || confirm(ask)) && action.run(act)}>
        {children}
      </button>
      <Result of={action} />
    </>
  );
}

/** A header that begins with `#` is over numbers, and one that ends in `?` is left out on a narrow screen. */
export function Table({
  head,
  rows,
  mark,
}: {
  head: string[];
  rows: ComponentChildren[][];
  mark?: (row: number) => boolean;
}) {
  const classes = head.map(
    (title) => `${title.startsWith("#") ? "number" : ""} ${title.endsWith("?") ? "optional" : ""}`,
  );
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {head.map((title, column) => (
              <th key={title} class={classes[column]}>
                {title.replace(/^#|\?$/g, "")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row} class={mark?.(row) ? "marked" : undefined}>
              {cells.map((cell, column) => (
                <td key={column} class={classes[column]}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function BotLink({ bot }: { bot: Named }) {
  return (
    <a class={isHouse(bot) ? "bot house" : "bot"} href={`/versions/${bot.id}`}>
      <bdi>{bot.name}</bdi> {!isHouse(bot) && <small>v{bot.version}</small>}
    </a>
  );
}

export function MembersOnly({ to, children }: Children & { to: string }) {
  const [{ team, admin }, { path }] = [useSession(), useLocation()];
  const next = `?next=${encodeURIComponent(path)}`;
  if (team) return <>{children}</>;
  return (
    <p class="notice">
      {admin && "The admin has no team. "}
      <a href={`/join${next}`}>Join</a> or <a href={`/sign-in${next}`}>sign in</a> to {to}.
    </p>
  );
}
