import { useLocation } from "preact-iso";
import { call } from "../api.ts";
import { Card, type Fields, Form, Heading, Input } from "../parts/basics.tsx";
import { useSession } from "../session.ts";

function useEntrance(path: string) {
  const [{ refresh }, { query, route }] = [useSession(), useLocation()];
  return async ({ text }: Fields) => {
    await call("POST", path, { code: text("code"), name: text("name"), password: text("password") });
    refresh();
    route(/^\/\w/.test(query.next ?? "") ? (query.next ?? "/") : "/");
  };
}

export function Join() {
  return (
    <div class="narrow">
      <Heading title="Join">
        Been here before? <a href={`/sign-in${location.search}`}>Sign in</a>.
      </Heading>
      <Card>
        <Form submit="Join" act={useEntrance("join")}>
          <Input
            label="Code"
            name="code"
            required
            autocomplete="off"
            defaultValue={location.hash.slice(1)}
            hint="The join code, or the claim code that the organiser gave you."
          />
          <Input
            label="Name"
            name="name"
            required
            maxLength={40}
            autocomplete="username"
            hint="Everyone will see it."
          />
          <Input
            label="Password"
            name="password"
            type="password"
            required
            minLength={8}
            autocomplete="new-password"
            hint="At least 8 characters, and none that you use elsewhere."
          />
        </Form>
      </Card>
    </div>
  );
}

export function SignIn() {
  return (
    <div class="narrow">
      <Heading title="Sign in">
        New here? <a href={`/join${location.search}`}>Join</a>.
      </Heading>
      <Card>
        <Form submit="Sign in" act={useEntrance("sign-in")}>
          <Input label="Name" name="name" required autocomplete="username" />
          <Input label="Password" name="password" type="password" required autocomplete="current-password" />
        </Form>
      </Card>
    </div>
  );
}
