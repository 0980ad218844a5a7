// Translates between the JSON protocol and the messages of a Web Worker, which RULES.md lists.
// It runs on the bot's fuel, and `Adapter` in crates/sandbox/realm/worker.ts is its interface.

/** Orders that were posted during start-up wait for the first tick. */
let orders = {};

export function incoming(request, expandRuns) {
  if (request.type === "end") return [];
  if (request.type === "start") {
    const { seat, seed, params } = request;
    const { map, ...brief } = request.brief;
    return [
      { type: "start", seat, seed, params, ...brief },
      updateMap(map, () => expandRuns("/brief/map/rows")),
    ];
  }
  const { obs } = request;
  const messages = obs.map_updates.map((patch, index) =>
    updateMap(patch, () => expandRuns(`/obs/map_updates/${index}/rows`)),
  );
  delete obs.map_updates;
  obs.type = "update_viewable_data";
  messages.push(obs);
  return messages;
}

/** The whole map is 4 MB, so `cells` is built only for a bot that reads it. */
function updateMap({ x, y, width, height }, expand) {
  let cells;
  return {
    type: "update_map",
    x,
    y,
    width,
    height,
    get cells() {
      cells ??= expand();
      return cells;
    },
    set cells(value) {
      cells = value;
    },
  };
}

/** A tick's messages add up to one action. With none, the tank keeps its orders. */
export function outgoing(request, posted) {
  const isStart = request.type === "start";
  const reply = { action: orders };
  if (!isStart) orders = {};
  for (let index = 0; index < posted.length; index++) {
    const { type, log, draw, ...fields } = posted[index];
    if (type === "desired_action") {
      Object.assign(reply.action, fields);
    } else if (type === "configure" && isStart) {
      reply.setup = fields;
    } else if (type === "configure") {
      throw new TypeError("`configure` must be posted during start-up");
    } else {
      throw new TypeError(
        `a message's \`type\` is "configure" or "desired_action", not ${JSON.stringify(type)}`,
      );
    }
    if (log !== undefined) reply.log = reply.log === undefined ? log : `${reply.log}\n${log}`;
    if (draw !== undefined) reply.draw = (reply.draw ?? []).concat(draw);
  }
  return reply;
}
