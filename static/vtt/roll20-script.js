// Segue for Roll20: a Mod script that reads the turn order out, and sets it from Segue. It obeys the GM only.
//   !segue copy        whispers the turn order, for Segue's Import box
//   !segue order ...   sets it; Segue's Share dialog gives the whole command

on("ready", () => {
  "use strict";

  /** The token bar that holds hit points in your game: 1, 2 or 3. */
  const HIT_POINT_BAR = 1;
  const VERSION = 1;
  const NO_TOKEN = "-1";
  const TO_FULL_WIDTH = 0xfee0;

  /** Its message is for the GM. */
  class Refusal extends Error {}

  const whisper = (text) => sendChat("Segue", `/w gm ${text}`, null, { noarchive: true });
  const turnOrder = () => JSON.parse(Campaign().get("turnorder") || "[]");
  const tokenOf = (id) => (id && String(id) !== NO_TOKEN ? getObj("graphic", id) : undefined);
  const isHidden = (token) => token.get("layer") === "gmlayer";

  /** Chat expands brackets, braces and Markdown, so only letters, digits and percent signs go through it. */
  const encoded = (data) =>
    encodeURIComponent(JSON.stringify(data)).replace(/[^%a-z0-9]/gi, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

  const harmless = (text) =>
    text.replace(/[&#@%?[\]{}|=*`<>$~\\]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + TO_FULL_WIDTH));

  function describe(turn) {
    const token = tokenOf(turn.id);
    if (!token) return { name: turn.custom, rolled: turn.pr };
    const character = token.get("represents") && getObj("character", token.get("represents"));
    return {
      token: token.id,
      name: token.get("name") || (character && character.get("name")) || "",
      hidden: isHidden(token),
      controlled: Boolean((character || token).get("controlledby")),
      rolled: turn.pr,
      hp: token.get(`bar${HIT_POINT_BAR}_value`),
      max_hp: token.get(`bar${HIT_POINT_BAR}_max`),
    };
  }

  function copyOut() {
    const turns = turnOrder()
      .filter((turn) => turn.custom || tokenOf(turn.id))
      .map(describe);
    if (!turns.length) throw new Refusal("The turn order is empty. Add tokens to it first.");
    const data = encoded({ version: VERSION, bar: HIT_POINT_BAR, turns });
    whisper(`Copy all of this into the Import box of Segue: segue-roll20:${data}`);
  }

  const isCreature = (creature) =>
    Boolean(creature) &&
    ["token", "name", "kind", "label"].every((key) => typeof creature[key] === "string") &&
    typeof creature.hidden === "boolean" &&
    Array.isArray(creature.turns) &&
    creature.turns.every(Number.isFinite);

  function readOrder(text) {
    const notAnOrder = new Refusal("This is not a whole order. In Segue, open Share and copy “Roll20 Mod command”.");
    let order;
    try {
      order = JSON.parse(decodeURIComponent(text));
    } catch (error) {
      throw notAnOrder;
    }
    if (!order || order.segue !== "order") throw notAnOrder;
    if (order.version !== VERSION) throw new Refusal("This order needs another script. Copy it from Segue again.");
    if (!Array.isArray(order.creatures) || !order.creatures.every(isCreature)) throw notAnOrder;
    return order;
  }

  /** By id and then by name. Last, Segue's Goblin 2 takes any Goblin that is left, a hidden one if it is hidden. */
  function match(creatures) {
    const onThePage = findObjs({ _type: "graphic", _pageid: Campaign().get("playerpageid") });
    const known = [...creatures.map((creature) => creature.token), ...turnOrder().map((turn) => turn.id)];
    const candidates = [...known.map(tokenOf), ...onThePage].filter((token) => token && token.get("layer") !== "map");
    // Sorted, so that the same command matches the same tokens when it is pasted again.
    const free = [...new Map(candidates.map((token) => [token.id, token])).values()];
    free.sort((one, other) => (one.id < other.id ? -1 : 1));
    const called = (token, name) => String(token.get("name")).toLowerCase() === name.toLowerCase();
    const tests = [
      (creature, token) => creature.token === token.id,
      (creature, token) => called(token, creature.name),
      (creature, token) => called(token, creature.kind) && isHidden(token) === creature.hidden,
      (creature, token) => called(token, creature.kind),
    ];
    const matched = new Map();
    for (const fits of tests) {
      for (const creature of creatures.filter((each) => !matched.has(each))) {
        const index = free.findIndex((token) => fits(creature, token));
        if (index >= 0) matched.set(creature, free.splice(index, 1)[0]);
      }
    }
    return matched;
  }

  function apply(order) {
    const tokens = match(order.creatures);
    // Players see every row but those of tokens on the GM layer.
    const wouldShow = (creature) => creature.hidden && !(tokens.has(creature) && isHidden(tokens.get(creature)));
    const rowsOf = (creature) => {
      const token = tokens.get(creature);
      return creature.turns.map((pr) =>
        token
          ? { id: token.id, pr, custom: "", _pageid: token.get("_pageid") }
          : { id: NO_TOKEN, pr, custom: harmless(creature.label) },
      );
    };
    const rows = order.creatures.filter((creature) => !wouldShow(creature)).flatMap(rowsOf);
    rows.sort((one, other) => other.pr - one.pr);
    // Whoever acts is the top row, and those who have acted follow the last.
    const hasActed = (row) => Number.isFinite(order.active) && row.pr > order.active;
    Campaign().set("turnorder", JSON.stringify([...rows.filter((row) => !hasActed(row)), ...rows.filter(hasActed)]));

    const leftOut = order.creatures.filter((creature) => creature.turns.length && wouldShow(creature));
    const names = leftOut.map((creature) => harmless(creature.name).replace(/\s+/g, " ")).join(", ");
    whisper(`The turn order is set.${names && ` Left out, being hidden with no token on the GM layer: ${names}.`}`);
  }

  on("chat:message", (message) => {
    if (message.type !== "api") return;
    const [command, action, ...rest] = message.content.trim().split(/\s+/);
    if (command !== "!segue" || !playerIsGM(message.playerid)) return;
    try {
      if (action === "copy") copyOut();
      else if (action === "order") apply(readOrder(rest.join("")));
      else throw new Refusal("Type “!segue copy”, or paste the “Roll20 Mod command” from the Share dialog of Segue.");
    } catch (error) {
      // An error that escapes would stop every Mod script of the game.
      whisper(error instanceof Refusal ? error.message : `That failed: ${harmless(String(error))}`);
    }
  });
});
