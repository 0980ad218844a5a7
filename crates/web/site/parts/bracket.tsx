import type { Meeting, Named, Show } from "../types.ts";

/** A meeting whose result is not revealed has no winner, and perhaps no bots yet. */
type Slot = Partial<Meeting> & { bots: Named[] };

/** Seeds in the order of the bracket, so that the best meet last, as the server pairs them. */
function draw(size: number): number[] {
  let order = [0];
  while (order.length < size) order = order.flatMap((seed, _, all) => [seed, 2 * all.length - 1 - seed]);
  return order;
}

function columns({ table, rounds, bracket_size }: Show): Slot[][] {
  const seeded: Named[] = table.slice(0, bracket_size);
  let field = draw(seeded.length).map((seed) => seeded[seed]);
  const all: Slot[][] = [];
  while (field.length > 1) {
    const played = rounds[all.length];
    const slots = Array.from({ length: field.length / 2 }, (_, index): Slot => {
      const bots = field.slice(2 * index, 2 * index + 2).filter((bot) => bot !== undefined);
      return played?.find((meeting) => meeting.bots.some(({ id }) => id === bots[0]?.id)) ?? { bots };
    });
    all.push(slots);
    field = slots.map(({ bots, winner }) => bots.find(({ id }) => id === winner));
  }
  return all;
}

export function champion({ rounds, revealed, stages }: Show): Named | undefined {
  const final = revealed === stages ? rounds.at(-1)?.[0] : undefined;
  return final?.bots.find(({ id }) => id === final.winner);
}

export function Bracket({ show, onWatch }: { show: Show; onWatch: (matches: number[]) => void }) {
  const seed = (bot: Named) => show.table.findIndex(({ id }) => id === bot.id) + 1;
  const title = (meetings: number) =>
    ({ 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" })[meetings] ?? `Round of ${2 * meetings}`;
  const line = ({ bots, points, winner }: Slot, side: number) => {
    const bot = bots[side];
    if (!bot) return <span class="side quiet">{winner === undefined ? "…" : "a bye"}</span>;
    return (
      <span class={winner === undefined ? "side" : winner === bot.id ? "side won" : "side lost"}>
        <small>{seed(bot)}</small> <bdi>{bot.name}</bdi>{" "}
        {winner === bot.id && bots.length === 2 && points?.[0] === points?.[1] && <small>on tie-break</small>}{" "}
        <b>{bots.length === 2 && points?.[side]}</b>
      </span>
    );
  };
  return (
    <div class="bracket">
      {columns(show).map((slots) => (
        <section key={slots.length} aria-label={title(slots.length)}>
          <h3>{title(slots.length)}</h3>
          <div>
            {slots.map((slot, index) => (
              <button
                key={`${index} ${slot.winner}`}
                type="button"
                class="meeting"
                disabled={!slot.matches?.length}
                onClick={() => onWatch(slot.matches ?? [])}
              >
                {line(slot, 0)}
                {line(slot, 1)}
              </button>
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}
