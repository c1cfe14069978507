// Reads and writes an actor's conditions under Segue's names for them. Each game system keeps them its own way.
import { at } from "./combatants.js";

/** @type {Record<string, string>} */
const SEGUES_NAMES = { blind: "blinded", deaf: "deafened" };
const nameOf = (/** @type {string} */ id) => SEGUES_NAMES[id] ?? id;

/**
 * @typedef {object} Keeping
 * @property {() => string[]} known
 * @property {(actor: any) => [string, number][]} read
 * @property {(actor: any, id: string, value: number) => Promise<unknown>} write
 */

/** @type {Keeping} */
const AS_STATUSES = {
  // This is a list in Foundry 13, and may be a record in later ones.
  known: () => Object.values(CONFIG.statusEffects).map(({ id }) => id),
  read: (actor) => [...actor.statuses].map((id) => [id, 1]),
  write: (actor, id, value) => actor.toggleStatusEffect(id, { active: value > 0 }),
};

/** @type {Record<string, Keeping>} */
const KEEPING = {
  dnd5e: {
    known: AS_STATUSES.known,
    read: (actor) => [...AS_STATUSES.read(actor), ["exhaustion", actor.system.attributes?.exhaustion ?? 0]],
    write(actor, id, value) {
      if (id === "exhaustion") return actor.update({ "system.attributes.exhaustion": value });
      return id === "concentrating" && !value ? actor.endConcentration() : AS_STATUSES.write(actor, id, value);
    },
  },
  pf2e: {
    known: () => Object.keys(at(CONFIG, "PF2E.conditionTypes") ?? {}),
    read: (actor) => ownConditions(actor).map((item) => [item.slug, item.value ?? 1]),
    async write(actor, slug, value) {
      const [item, ...copies] = ownConditions(actor).filter((each) => each.slug === slug);
      if (!item) return value && actor.increaseCondition(slug, { value });
      for (const each of value ? copies : [item, ...copies]) await actor.decreaseCondition(each, { forceRemove: true });
      return value && item.value !== null && item.update({ "system.value.value": value });
    },
  },
  D35E: {
    known: () => Object.keys(at(CONFIG, "D35E.conditions") ?? {}),
    read: (actor) => Object.entries(actor.system.attributes?.conditions ?? {}).map(([id, on]) => [id, on ? 1 : 0]),
    write: (actor, id, value) => actor.update({ [`system.attributes.conditions.${id}`]: value > 0 }),
  },
};

/** A condition that another has brought with it comes and goes with that one. @type {(actor: any) => any[]} */
const ownConditions = (actor) =>
  actor.items.filter((/** @type {any} */ item) => item.type === "condition" && !at(item, "flags.pf2e.grantedBy"));

const keeping = () => KEEPING[game.system.id] ?? AS_STATUSES;

export const knownConditions = () => keeping().known().map(nameOf);

/** @type {(actor: unknown) => Record<string, number[]>} */
export function conditionsOf(actor) {
  const held = actor ? keeping().read(actor) : [];
  // Of two copies, the higher comes later and stands.
  const sorted = held.filter(([, value]) => value >= 1).sort(([, one], [, other]) => one - other);
  return Object.fromEntries(sorted.map(([id, value]) => [nameOf(id), [Math.min(Math.floor(value), 999)]]));
}

/** @type {(actor: unknown, name: string, value: number) => Promise<unknown>} */
export async function setCondition(actor, name, value) {
  const id = keeping()
    .known()
    .find((each) => nameOf(each) === name);
  return actor && id && keeping().write(actor, id, value);
}
