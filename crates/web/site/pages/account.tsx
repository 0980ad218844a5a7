import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { Card, Deed, type Fields, Form, Heading, Input, MembersOnly } from "../parts/basics.tsx";
import { useSession } from "../session.ts";

export function Account() {
  const { name, team, refresh } = useSession();
  const [token, setToken] = useState<string>();
  const change = (method: string, path: string, body: unknown, note: string) =>
    call(method, path, body)
      .then(refresh)
      .then(() => note);
  const joinTeam = async ({ text }: Fields) =>
    (team?.members.length !== 1 || confirm("Your present team's bots will leave every ladder. Go on?")) &&
    change("POST", "team/join", { invite: text("invite") }, "You have changed teams.");
  const changePassword = ({ text }: Fields) =>
    change(
      "POST",
      "password",
      { name, password: text("old"), new_password: text("new") },
      "Changed. Your other sign-ins and tokens have ended.",
    );
  return (
    <MembersOnly to="see your account">
      <Heading title={name ?? ""} />
      <div class="columns">
        <Card title="Your team">
          <p>Members: {team?.members.join(", ")}</p>
          <p>
            Others join it with the invite code <code>{team?.invite}</code>.
          </p>
          <Form
            key={team?.id}
            submit="Rename"
            act={({ text }) => change("PUT", "team", { name: text("team") }, "Renamed.")}
          >
            <Input label="Team name" name="team" required maxLength={40} defaultValue={team?.name} />
          </Form>
        </Card>
        <Card title="Another team">
          <Form submit="Join that team" act={joinTeam}>
            <Input
              label="Its invite code"
              name="invite"
              required
              autocomplete="off"
              hint="Bots stay with the team that submitted them."
            />
          </Form>
          {team?.members.length !== 1 && (
            <Deed
              ask="Leave your team, and its bots?"
              act={() => change("POST", "team/leave", undefined, "")}
            >
              Leave for a team of your own
            </Deed>
          )}
        </Card>
        <Card title="From a shell">
          <pre>{`botyard join ${location.origin} --name NAME\nbotyard submit CONTEST BOT`}</pre>
          <p>Other programs send a token to the API.</p>
          <Deed act={async () => setToken((await call<{ token: string }>("POST", "tokens")).token)}>
            Make a token
          </Deed>
          {token && <pre>{`Authorization: Bearer ${token}`}</pre>}
        </Card>
        <Card title="Password">
          <Form submit="Change it" act={changePassword}>
            <Input
              label="Present password"
              name="old"
              type="password"
              required
              autocomplete="current-password"
            />
            <Input
              label="New password"
              name="new"
              type="password"
              required
              minLength={8}
              autocomplete="new-password"
            />
          </Form>
        </Card>
      </div>
    </MembersOnly>
  );
}
