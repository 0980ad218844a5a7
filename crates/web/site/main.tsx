import { render } from "preact";
import { LocationProvider, Route, Router, useLocation } from "preact-iso";
import { Admin } from "./admin/admin.tsx";
import { call, useApi } from "./api.ts";
import { Account } from "./pages/account.tsx";
import { ContestPage } from "./pages/contest.tsx";
import { Home } from "./pages/home.tsx";
import { Join, SignIn } from "./pages/join.tsx";
import { MatchPage } from "./pages/match.tsx";
import { Projector } from "./pages/projector.tsx";
import { VersionPage } from "./pages/version.tsx";
import { Heading, Wait } from "./parts/basics.tsx";
import { SessionContext, useSession } from "./session.ts";
import type { Me } from "./types.ts";

function App() {
  const me = useApi<Me>("me");
  return (
    <LocationProvider>
      <Wait for={me}>
        {(who) => (
          <SessionContext.Provider value={{ ...who, refresh: me.reload }}>
            <Masthead />
            <main>
              <Router>
                <Route path="/" component={Home} />
                <Route path="/join" component={Join} />
                <Route path="/sign-in" component={SignIn} />
                <Route path="/account" component={Account} />
                <Route path="/contests/:id/:tab?" component={ContestPage} />
                <Route path="/projector/:id" component={Projector} />
                <Route path="/versions/:id" component={VersionPage} />
                <Route path="/matches/:id" component={MatchPage} />
                <Route path="/admin/:tab?/:id?/:part?" component={Admin} />
                <Route default component={() => <Heading title="There is no such page" />} />
              </Router>
            </main>
            <footer>
              <a href="/api/openapi.json" target="_blank" rel="noopener">
                API
              </a>
              <a href="/licences.txt" target="_blank" rel="noopener">
                Licences
              </a>
            </footer>
          </SessionContext.Provider>
        )}
      </Wait>
    </LocationProvider>
  );
}

function Masthead() {
  const { admin, name, refresh } = useSession();
  const { path, route } = useLocation();
  const back = /^\/(join|sign-in)?$/.test(path) ? "" : `?next=${encodeURIComponent(path)}`;
  const signOut = async () => {
    await call("POST", "sign-out");
    route("/");
    refresh();
  };
  return (
    <header class="masthead">
      <a class="brand" href="/">
        <img src="/favicon.svg" alt="" />
        Botyard
      </a>
      <nav aria-label="Account">
        {admin && <a href="/admin">Admin</a>}
        {name !== null && (
          <a class="name" href="/account">
            {name}
          </a>
        )}
        {admin || name !== null ? (
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        ) : (
          <>
            <a href={`/sign-in${back}`}>Sign in</a>
            <a class="button primary" href={`/join${back}`}>
              Join
            </a>
          </>
        )}
      </nav>
    </header>
  );
}

render(<App />, document.body);
