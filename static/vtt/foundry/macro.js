// Segue for Foundry VTT 13 and 14: copies the current combat out, and applies Segue's order to it.
// Paste all of this into a new macro of the type Script. What you paste into it later is only ever read as data.
import { creaturesOf, describe, isHidden } from "./combatants.js";
import { applyOrder, isOrder } from "./order.js";

/**
 * @import { Fight, Fighter } from "./combatants.js"
 * @import { Entry, Order } from "./order.js"
 * @typedef {Entry & {name: string, kind: string}} Creature
 */

const VERSION = 1;
/** The matches of the last combat are kept in the GM's browser, where no player can read them. */
const MATCHES = "segue.matches";

/** Its message is for the GM. */
class Refusal extends Error {}

/** @param {Fight} combat */
async function copyOut(combat) {
  const combatants = creaturesOf(combat).map(describe);
  if (!combatants.length) throw new Refusal("This combat is empty. Add tokens to it first.");
  const data = { segue: "foundry-combat", version: VERSION, system: game.system.id, combatants };
  await game.clipboard.copyPlainText(JSON.stringify(data));
  ui.notifications.info(`Copied ${combatants.length} to the clipboard. Paste them into Segue's Import box.`);
}

/** @type {(text: string) => Order & {creatures: Creature[]}} */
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
  const isNamed = (/** @type {any} */ creature) => typeof creature.name === "string" && typeof creature.kind === "string";
  if (!isOrder(order) || !order.creatures.every(isNamed)) throw notAnOrder;
  // Round 0 would mean that the combat has not begun, so a surprise round is round 1 here.
  return { ...order, round: Math.max(order.round, 1) };
}

/**
 * A creature takes the combatant of its token, the one that it had last time, or that of its name.
 * Last, Goblin 2 takes a Goblin that no other creature has had: the second, unless only one of the two is hidden.
 * @type {(combat: Fight, creatures: Creature[]) => (Fighter | undefined)[]}
 */
function match(combat, creatures) {
  const all = creaturesOf(combat);
  const kept = JSON.parse(localStorage.getItem(MATCHES) ?? "null");
  /** @type {Map<string, string>} */
  const earlier = new Map(kept?.combat === combat.id ? kept.matches : []);
  const had = new Set(earlier.values());
  /** Foundry numbers its tokens as in “Goblin (2)”. @type {(fighter: Fighter, name: string) => boolean} */
  const called = (fighter, name) => fighter.name?.replace(/\((\d+)\)$/, "$1").toLowerCase() === name.toLowerCase();
  // If these creatures came from this combat, one whose token has left it must not take another's.
  const fromHere = creatures.some((creature) => all.some((fighter) => fighter.tokenId === creature.token));
  /** @type {(creature: Creature, fighter: Fighter) => boolean} */
  const isKin = (creature, fighter) => called(fighter, creature.kind) && !had.has(String(fighter.id));
  /** @type {(creature: Creature, fighter: Fighter) => boolean} */
  const isAsHidden = (creature, fighter) => isKin(creature, fighter) && isHidden(fighter) === creature.hidden;
  /** @type {(creature: Creature) => Fighter | undefined} */
  const numbered = ({ name, kind }) => all.filter((each) => called(each, kind))[Number(name.slice(kind.length)) - 1];
  /** @type {((creature: Creature, fighter: Fighter) => boolean)[]} */
  const byName = [
    (creature, fighter) => earlier.get(creature.name) === fighter.id,
    (creature, fighter) => called(fighter, creature.name),
    (creature, fighter) => isAsHidden(creature, fighter) && fighter === numbered(creature),
    isAsHidden,
    isKin,
  ];
  /** @type {Map<Creature, Fighter>} */
  const matched = new Map();
  const free = [...all];
  const take = (/** @type {typeof isKin} */ fits, /** @type {Creature[]} */ among) => {
    for (const creature of among.filter((each) => !matched.has(each))) {
      const index = free.findIndex((fighter) => fits(creature, fighter));
      if (index >= 0) matched.set(creature, /** @type {Fighter} */ (free.splice(index, 1)[0]));
    }
  };
  take((creature, fighter) => creature.token === fighter.tokenId, creatures);
  const tokenless = creatures.filter((creature) => !(fromHere && creature.token));
  for (const fits of byName) take(fits, tokenless);

  for (const [creature, fighter] of matched) earlier.set(creature.name, String(fighter.id));
  localStorage.setItem(MATCHES, JSON.stringify({ combat: combat.id, matches: [...earlier] }));
  return creatures.map((creature) => matched.get(creature));
}

/** @type {(combat: Fight, order: ReturnType<typeof readOrder>) => Promise<void>} */
async function apply(combat, order) {
  const owners = match(combat, order.creatures);
  const dropped = await applyOrder(combat, order, owners);
  ui.notifications.info("Segue's order is applied.");
  if (dropped) ui.notifications.warn(`Turns left out, because this game system wants a token for each: ${dropped}.`);
  const strangers = creaturesOf(combat).length - owners.filter(Boolean).length;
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
