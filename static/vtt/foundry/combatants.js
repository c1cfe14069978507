// Finds a combat's combatants, and reads their finished numbers. The module and the macro share this.

/**
 * @typedef {Combatant.Implementation} Fighter
 * @typedef {Combat.Implementation} Fight
 */

// Players can read flags, so none of these holds anything that they may not know.
/** Marks a row that stands for one more turn of a creature, or in the macro's case for one with no combatant. */
export const EXTRA = "flags.world.segue";
/** Holds the initiative that Segue last wrote, by which a roll in Foundry is told from it. */
export const COUNT = "flags.world.segueCount";

/** @type {(source: unknown, path: string) => any} */
export const at = (source, path) => (source ? foundry.utils.getProperty(/** @type {object} */ (source), path) : undefined);

/** D35E adds a row for each buff. @param {Fighter} fighter */
export const isBuff = (fighter) => Boolean(at(fighter, "flags.D35E.isBuff"));

/** @param {Fighter} fighter */
export const isHidden = (fighter) => fighter.hidden || Boolean(fighter.token?.hidden);

/** @type {(combat: Fight) => Fighter[]} */
export const creaturesOf = (combat) => combat.combatants.filter((fighter) => !at(fighter, EXTRA) && !isBuff(fighter));

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
export const SAVES = ["fort", "ref", "will"];

/** @type {(prefix: string, keys: string[], path: (key: string) => string) => Record<string, string>} */
const each = (prefix, keys, path) => Object.fromEntries(keys.map((key) => [`${prefix}${key}`, path(key)]));

const HIT_POINTS = {
  hp: "system.attributes.hp.value",
  max_hp: "system.attributes.hp.max",
  temp_hp: "system.attributes.hp.temp",
};
const D20 = {
  ...HIT_POINTS,
  ...each("", ABILITIES, (key) => `system.abilities.${key}.total`),
  ...each("save_", SAVES, (key) => `system.attributes.savingThrows.${key}.total`),
  ac: "system.attributes.ac.normal.total",
  flat_footed_ac: "system.attributes.ac.flatFooted.total",
  touch_ac: "system.attributes.ac.touch.total",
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
    ...each("", ABILITIES, (key) => `system.abilities.${key}.value`),
    ...each("save_", ABILITIES, (key) => `system.abilities.${key}.save.value`),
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
    ...each("mod_", ABILITIES, (key) => `system.abilities.${key}.mod`),
    save_fort: "saves.fortitude.mod",
    save_ref: "saves.reflex.mod",
    save_will: "saves.will.mod",
    ac: "system.attributes.ac.value",
    initiative: ["initiative.mod", "system.initiative.totalModifier"],
    level: "system.details.level.value",
  },
};

/** @type {(fighter: Fighter, key: string) => number | undefined} */
export const totalOf = (fighter, key) =>
  [TOTALS[game.system.id]?.[key] ?? []]
    .flat()
    .map((path) => at(fighter.actor, path))
    .find(Number.isFinite);

/** @param {Fighter} fighter */
export function describe(fighter) {
  const feats = fighter.actor?.items.filter((item) => String(item.type) === "feat") ?? [];
  return {
    token: fighter.tokenId,
    name: fighter.name,
    hidden: isHidden(fighter),
    character: String(fighter.actor?.type) === "character",
    disposition: fighter.token?.disposition,
    rolled: fighter.initiative,
    improved_initiative: feats.some((feat) => /improved initiative/i.test(feat.name)),
    totals: Object.fromEntries(Object.keys(TOTALS[game.system.id] ?? {}).map((key) => [key, totalOf(fighter, key)])),
  };
}
