export function shorten(text: string, letters: number): string {
  if (text.length <= letters) return text;
  // A cut between the halves of a surrogate pair would leave a broken letter.
  return `${text.slice(0, letters - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A number with at most one decimal. */
export const figure = (value: number) => String(Math.round(value * 10) / 10);

export const count = (amount: number, noun: string) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
