// Describes a combatant that is new to Segue: its totals, its attacks as the game system works them out, and its data.
import { at, describe } from "./combatants.js";

/** @import { Fighter } from "./combatants.js" */

const LONGEST = 600_000;

/** @type {(actor: any, ...types: string[]) => any[]} */
const owned = (actor, ...types) => actor.items.filter((/** @type {any} */ item) => types.includes(item.type));

/**
 * Segue reads the attacks of dnd5e's actors, and of pf2e's NPCs, from their data.
 * @type {Record<string, (actor: any) => Promise<object[]>>}
 */
const ATTACKS = {
  pf2e: (actor) =>
    Promise.all(
      (actor.type === "character" ? actor.system.actions : []).map(async (/** @type {any} */ strike) => ({
        name: strike.label,
        bonuses: [strike.totalModifier],
        damage: await strike.damage?.({ getFormula: true }),
        ranged: strike.item.isRanged,
        traits: strike.item.system.traits.value,
      })),
    ),
  pf1: async (actor) =>
    owned(actor, "attack", "weapon")
      .filter((item) => item.defaultAction?.hasAttack && (item.type === "attack" || item.system.equipped))
      .map(({ name, defaultAction: action }) => ({
        name,
        bonuses: action
          .getAttacks({ full: true, resolve: true, conditionals: true, bonuses: true })
          .map((/** @type {any} */ attack) => Math.floor(attack.bonus)),
        damage: action.hasDamage ? at(globalThis, "pf1.utils.formula").actionDamage(action, { strict: false }) : "",
        ranged: action.isRanged,
        threat: action.critRange,
        times: action.ability?.critMult,
      })),
  async D35E(actor) {
    const path = foundry.utils.getRoute("systems/D35E/module/item/helpers/itemDescriptionsHelper.js");
    const { ItemDescriptionsHelper: words } = await import(path);
    const attacks = owned(actor, "attack").filter((item) => item.hasAttack);
    return Promise.all(
      attacks.map(async (item) => ({
        name: item.name,
        bonuses: String(await words.attackDescription(item, actor.getRollData())).split("/").map(Number),
        damage: await words.damageDescription(item, actor.getRollData()),
        ranged: String(item.system.actionType).startsWith("r"),
        threat: item.system.ability?.critRange,
        times: item.system.ability?.critMult,
      })),
    );
  },
};

/** @type {(actor: any, texts: boolean) => object} */
function dataOf(actor, texts) {
  const { name, type, system, effects, flags, items } = actor.toObject();
  const shorn = (/** @type {any} */ item) => ({ ...item, system: { ...item.system, description: undefined } });
  const _stats = { systemId: game.system.id };
  return { name, type, system, effects, flags, _stats, items: texts ? items : items.map(shorn) };
}

/** @type {(fighter: Fighter) => Promise<string>} */
export async function sheetOf(fighter) {
  const { actor } = fighter;
  const described = describe(fighter);
  if (!actor || !Object.keys(described.totals).length) return JSON.stringify(described);
  // A game system that has changed costs the attacks, and never the creature.
  const attacks = await Promise.resolve()
    .then(() => ATTACKS[game.system.id]?.(actor))
    .catch((error) => console.warn("Segue could not read the attacks of", fighter.name, error));
  for (const texts of described.character ? [false] : [true, false]) {
    const sheet = JSON.stringify({ ...described, attacks, actor: dataOf(actor, texts) });
    if (sheet.length <= LONGEST) return sheet;
  }
  return JSON.stringify({ ...described, attacks });
}
