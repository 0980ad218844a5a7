import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Me } from "./types.ts";

export type Session = Me & { refresh: () => void };

export const SessionContext = createContext<Session>({
  admin: false,
  name: null,
  team: null,
  refresh: () => {},
});

export const useSession = () => useContext(SessionContext);
