// Segue for Foundry VTT 13: copies the current combat out, and applies Segue's order to it.
// Paste all of this into a new macro of the type Script. What you paste into it later is only ever read as data.

/**
 * @typedef {{token: string, name: string, kind: string, label: string, hidden: boolean, turns: number[]}} Creature
 * @typedef {{round: number, active: number | null, creatures: Creature[]}} Order
 * @typedef {Combatant.Implementation} Fighter
 * @typedef {Combat.Implementation} Fight
 */

const VERSION = 1;
/** Marks a combatant that this macro made, with the name of the creature that it stands for. */
const MADE_FOR = "flags.world.segue";

/** @type {(prefix: string, path: string) => Record<string, string>} */
const abilities = (prefix, path) =>
  Object.fromEntries(
    ["str", "dex", "con", "int", "wis", "cha"].map((key) => [`${prefix}${key}`, `system.abilities.${key}.${path}`]),
  );

const HIT_POINTS = {
  hp: "system.attributes.hp.value",
  max_hp: "system.attributes.hp.max",
  temp_hp: "system.attributes.hp.temp",
};
const D20 = {
  ...HIT_POINTS,
  ...abilities("", "total"),
  ac: "system.attributes.ac.normal.total",
  flat_footed_ac: "system.attributes.ac.flatFooted.total",
  initiative: "system.attributes.init.total",
  level: "system.attributes.hd.total",
  bab: "system.attributes.bab.total",
  constitution_save: "system.attributes.savingThrows.fort.total",
};

/**
 * Where a live actor has its finished totals. Of several paths, the first that holds a number counts.
 * @type {Record<string, Record<string, string | string[]>>}
 */
const TOTALS = {
  dnd5e: {
    ...HIT_POINTS,
    ...abilities("", "value"),
    max_hp: ["system.attributes.hp.effectiveMax", HIT_POINTS.max_hp],
    ac: "system.attributes.ac.value",
    initiative: "system.attributes.init.total",
    advantage: "system.attributes.init.roll.mode",
    level: "system.details.level",
    constitution_save: ["system.abilities.con.save.value", "system.abilities.con.save"],
    legendary_actions: "system.resources.legact.max",
  },
  pf1: D20,
  D35E: D20,
  pf2e: {
    ...HIT_POINTS,
    ...abilities("mod_", "mod"),
    ac: "system.attributes.ac.value",
    initiative: ["initiative.mod", "system.initiative.totalModifier"],
    level: "system.details.level.value",
  },
};

/** Its message is for the GM. */
class Refusal extends Error {}

/** @type {(source: object | null, path: string) => unknown} */
const at = (source, path) => (source ? foundry.utils.getProperty(source, path) : undefined);

/** @param {Fighter} fighter */
const madeFor = (fighter) => at(fighter, MADE_FOR);

/** @param {Fighter} fighter */
function describe(fighter) {
  const totals = Object.entries(TOTALS[game.system.id] ?? {}).map(([key, paths]) => [
    key,
    [paths]
      .flat()
      .map((path) => at(fighter.actor, path))
      .find(Number.isFinite),
  ]);
  const feats = fighter.actor?.items.filter((item) => String(item.type) === "feat") ?? [];
  return {
    token: fighter.tokenId,
    name: fighter.name,
    hidden: fighter.hidden || Boolean(fighter.token?.hidden),
    character: String(fighter.actor?.type) === "character",
    disposition: fighter.token?.disposition,
    rolled: fighter.initiative,
    improved_initiative: feats.some((feat) => /improved initiative/i.test(feat.name)),
    totals: Object.fromEntries(totals),
  };
}

/** @param {Fight} combat */
async function copyOut(combat) {
  const combatants = combat.combatants.filter((fighter) => !madeFor(fighter)).map(describe);
  if (!combatants.length) throw new Refusal("This combat is empty. Add tokens to it first.");
  const data = { segue: "foundry-combat", version: VERSION, system: game.system.id, combatants };
  await game.clipboard.copyPlainText(JSON.stringify(data));
  ui.notifications.info(`Copied ${combatants.length} to the clipboard. Paste them into Segue's Import box.`);
}

/** @param {any} creature */
const isCreature = (creature) =>
  ["token", "name", "kind", "label"].every((key) => typeof creature?.[key] === "string") &&
  typeof creature.hidden === "boolean" &&
  Array.isArray(creature.turns) &&
  creature.turns.every(Number.isFinite);

/** @type {(text: string) => Order} */
function readOrder(text) {
  const notAnOrder = new Refusal("This is not a whole order. In Segue, open Share and copy “Order for Foundry”.");
  let order;
  try {
    order = JSON.parse(text);
  } catch {
    throw notAnOrder;
  }
  if (order?.segue !== "order") throw notAnOrder;
  if (order.version !== VERSION) throw new Refusal("This order needs another macro. Copy it from Segue again.");
  const sound = Number.isInteger(order.round) && Array.isArray(order.creatures) && order.creatures.every(isCreature);
  if (!sound) throw notAnOrder;
  return order;
}

/**
 * By token and then by name. Last, Segue's Goblin 2 takes any Goblin that is left, a hidden one if it is hidden.
 * @type {(creatures: Creature[], fighters: Fighter[]) => Map<Creature, Fighter>}
 */
function match(creatures, fighters) {
  /** @type {(fighter: Fighter, name: string) => boolean} */
  const called = (fighter, name) => fighter.name?.toLowerCase() === name.toLowerCase();
  /** @type {((creature: Creature, fighter: Fighter) => boolean)[]} */
  const tests = [
    (creature, fighter) => creature.token === fighter.tokenId,
    (creature, fighter) => called(fighter, creature.name),
    (creature, fighter) => called(fighter, creature.kind) && fighter.hidden === creature.hidden,
    (creature, fighter) => called(fighter, creature.kind),
  ];
  const matched = new Map();
  const free = [...fighters];
  for (const fits of tests) {
    for (const creature of creatures.filter((each) => !matched.has(each))) {
      const index = free.findIndex((fighter) => fits(creature, fighter));
      if (index >= 0) matched.set(creature, free.splice(index, 1)[0]);
    }
  }
  return matched;
}

/**
 * A creature's first turn goes to its own combatant. Each further one needs a combatant that this macro makes.
 * @type {(order: Order, own: Map<Creature, Fighter>, made: Fighter[]) => {
 *   updates: Combatant.UpdateData[], additions: Combatant.CreateData[], spare: Fighter[]}}
 */
function plan(order, own, made) {
  const updates = [];
  const additions = [];
  const spare = [...made];
  for (const creature of order.creatures) {
    const fighter = own.get(creature);
    const hidden = creature.hidden || Boolean(fighter?.hidden);
    const turns = [...creature.turns];
    if (fighter) updates.push({ _id: fighter.id, initiative: turns.shift() ?? null, hidden });
    for (const initiative of turns) {
      const tokenId = fighter?.tokenId ?? null;
      const turn = { initiative, hidden, name: fighter?.name ?? creature.label, defeated: Boolean(fighter?.defeated) };
      const index = spare.findIndex((each) => madeFor(each) === creature.name && each.tokenId === tokenId);
      if (index >= 0) {
        updates.push({ _id: spare.splice(index, 1)[0]?.id, ...turn });
      } else {
        const addition = { ...turn, tokenId, sceneId: fighter?.sceneId ?? null, actorId: fighter?.actorId ?? null };
        foundry.utils.setProperty(addition, MADE_FOR, creature.name);
        additions.push(addition);
      }
    }
  }
  return { updates, additions, spare };
}

/** @type {(combat: Fight, order: Order) => Promise<void>} */
async function apply(combat, order) {
  const fighters = combat.combatants.filter((fighter) => !madeFor(fighter));
  const made = combat.combatants.filter((fighter) => Boolean(madeFor(fighter)));
  const own = match(order.creatures, fighters);
  const { updates, additions, spare } = plan(order, own, made);
  if (spare.length) await combat.deleteEmbeddedDocuments("Combatant", spare.map((each) => String(each.id)));
  if (updates.length) await combat.updateEmbeddedDocuments("Combatant", updates);
  const added = additions.length ? await combat.createEmbeddedDocuments("Combatant", additions) : [];

  // Round 0 would mean that the combat has not begun, so a surprise round is round 1 here.
  const round = Math.max(order.round, 1);
  const index = combat.turns.findIndex((fighter) => order.active !== null && fighter.initiative === order.active);
  const turn = index < 0 ? null : index;
  if (combat.round !== round || combat.turn !== turn) await combat.update({ round, turn });

  ui.notifications.info("Segue's order is applied.");
  const dropped = additions.length - (added?.length ?? 0);
  if (dropped) ui.notifications.warn(`Turns left out, because this game system wants a token for each: ${dropped}.`);
  const strangers = fighters.length - own.size;
  if (strangers) ui.notifications.warn(`Combatants that are not in Segue, and stay as they were: ${strangers}.`);
}

/** @returns {Promise<{pasted: string} | string | null>} */
const ask = () =>
  foundry.applications.api.DialogV2.wait({
    window: { title: "Segue" },
    content: '<label>The order from Segue <textarea name="order" rows="6" autofocus></textarea></label>',
    buttons: [
      {
        action: "apply",
        label: "Apply the order",
        default: true,
        callback: (_, button) => ({ pasted: button.form?.querySelector("textarea")?.value ?? "" }),
      },
      { action: "copy", label: "Copy this combat for Segue" },
    ],
    rejectClose: false,
  });

try {
  if (!game.user.isGM) throw new Refusal("Only a GM can use this macro.");
  // The published type of `game.combat` has none of a combat's members, hence the cast.
  const combat = /** @type {Fight | null} */ (/** @type {unknown} */ (game.combat));
  if (!combat) throw new Refusal("There is no combat. Add tokens to the combat tracker first.");
  const answer = await ask();
  if (answer === "copy") await copyOut(combat);
  else if (answer && typeof answer === "object") await apply(combat, readOrder(answer.pasted));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  ui.notifications.warn(error.message);
}
