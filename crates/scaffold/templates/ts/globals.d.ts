declare global {
  /** What a bot prints goes to its log. */
  var console: Record<"log" | "info" | "debug" | "warn" | "error", (...values: unknown[]) => void>;
}
