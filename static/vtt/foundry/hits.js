// Notes the damage that hit points cannot show, because they stop at 0. It may kill, or count against one who is dying.
// This runs on whichever client applies the damage. The note is part of the same update, so Segue sees both at once.
import { at } from "./combatants.js";

/** Counts an actor's hits that went past 0, and holds the points by which the last one did. */
const OVERFLOW = "flags.world.segueOverflow";

/** @type {(actor: unknown) => number[]} */
export function overflowOf(actor) {
  const numbers = [at(actor, `${OVERFLOW}.hits`), at(actor, `${OVERFLOW}.points`)];
  return numbers.every((number) => Number.isInteger(number) && number > 0 && number < 1e5) ? numbers : [0, 0];
}

/** @param {(actor: any) => boolean} isLinked */
export function noteOverflow(isLinked) {
  /** @type {(actor: any, damage: unknown) => [string, number][]} */
  function notes(actor, damage) {
    const { value, temp } = at(actor, "system.attributes.hp") ?? {};
    const points = Math.min(Math.floor(Number(damage) - value - (temp ?? 0)), 99_999);
    if (!(points > 0 && isLinked(actor))) return [];
    return [[`${OVERFLOW}.hits`, Number(overflowOf(actor)[0]) + 1], [`${OVERFLOW}.points`, points]];
  }

  /** @type {any} */
  const hooks = Hooks;
  hooks.on("dnd5e.preApplyDamage", (/** @type {any} */ actor, /** @type {number} */ amount, /** @type {object} */ updates) => {
    Object.assign(updates, Object.fromEntries(notes(actor, amount)));
  });
  // pf2e names the damage in the options of its update.
  hooks.on("preUpdateActor", (/** @type {any} */ actor, /** @type {object} */ changes, /** @type {any} */ options) => {
    for (const [path, number] of notes(actor, options.damageTaken)) foundry.utils.setProperty(changes, path, number);
  });
}
