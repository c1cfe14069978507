// Puts Segue's order into a combat: its rows, its round, whose turn it is, and the world's time.
// The module and the macro share this.
import { at, COUNT, EXTRA, isBuff, isHidden } from "./combatants.js";

/**
 * @import { Fight, Fighter } from "./combatants.js"
 * @typedef {{token: string, label: string, hidden: boolean, turns: number[]}} Entry
 * @typedef {{round: number, seconds: number, up: [number, number] | null, creatures: Entry[]}} Order
 * @typedef {{entry: Entry, owner?: Fighter, first: boolean, hidden: boolean, initiative: number | null, id?: string}} Row
 * @typedef {{ended: Fighter[], begun: Fighter[]}} Events
 */

/** Holds the round and the game time that Segue last wrote. */
const TIME = "flags.world.segueTime";
/** Without this, Foundry starts and ends every turn that lies between the old place of its cursor and the new. @type {any} */
export const QUIETLY = Object.freeze({ turnEvents: false });

/** @param {any} entry */
const isEntry = (entry) =>
  typeof entry?.token === "string" &&
  typeof entry.label === "string" &&
  typeof entry.hidden === "boolean" &&
  Array.isArray(entry.turns) &&
  entry.turns.length <= 100 &&
  entry.turns.every(Number.isFinite);

/** @type {(order: any) => boolean} */
export const isOrder = (order) =>
  [order?.round, order?.seconds].every((number) => Number.isSafeInteger(number) && number >= 0) &&
  Array.isArray(order.creatures) &&
  order.creatures.length <= 500 &&
  order.creatures.every(isEntry) &&
  (order.up === null || (Array.isArray(order.up) && order.up.length === 2 && order.up.every(Number.isInteger)));

/**
 * A creature's first turn goes to its own combatant, and each further one to a row that is made for it.
 * Players can read every row, so none is made for a hidden creature that Foundry does not have.
 * @type {(entry: Entry, owner: Fighter | undefined) => Row[]}
 */
function rowsOf(entry, owner) {
  const hidden = entry.hidden || Boolean(owner && isHidden(owner));
  if (!owner && hidden) return [];
  const turns = owner && !entry.turns.length ? [null] : entry.turns;
  return turns.map((initiative, index) => ({ entry, owner, first: index === 0, hidden, initiative }));
}

/**
 * dnd5e draws one actor's tokens together if their numbers have the same whole part, even across another's turn.
 * So the later one drops just below that number, where it still reads the same: 17.99 for 18.
 * @param {Row[]} rows
 */
function keepApart(rows) {
  const placed = rows.filter((row) => row.initiative !== null);
  placed.sort((one, other) => Number(other.initiative) - Number(one.initiative));
  const drawn = new Set();
  let [last, lastSeen, lastGroup] = [Infinity, Infinity, ""];
  for (const row of placed) {
    const token = row.owner?.token;
    const kind = token && !token.actorLink ? `${token.actorId} ${token.disposition}` : "";
    const group = () => kind && `${kind} ${Math.floor(number)}`;
    let number = Number(row.initiative);
    // A hidden row changes no number that the players see.
    if (row.hidden && number >= last) number = last - 1e-6;
    if (!row.hidden && number >= lastSeen) number = lastSeen - 0.001;
    while (!row.hidden && kind && group() !== lastGroup && drawn.has(group())) number = Math.floor(number) - 0.01;
    if (number !== row.initiative) row.initiative = Number(number.toFixed(8));
    last = number;
    if (!row.hidden) drawn.add((lastGroup = group())), (lastSeen = number);
  }
}

/** @type {(fighter: Fighter, wanted: Record<string, unknown>) => Record<string, unknown>[]} */
function changesTo(fighter, wanted) {
  const changed = Object.entries(wanted).filter(([path, value]) => (at(fighter, path) ?? null) !== value);
  // A group's initiative would override that of its members.
  if (at(fighter, "group")) changed.push(["group", null]);
  return changed.length ? [{ _id: fighter.id, ...Object.fromEntries(changed) }] : [];
}

/** @type {(buff: Fighter, row: Row) => boolean} */
const isBuffOf = (buff, { owner, first }) =>
  first && at(buff, "flags.D35E.isToken")
    ? at(buff, "flags.D35E.tokenId") === owner?.tokenId
    : first && at(buff, "flags.D35E.actor") === owner?.actorId;

/**
 * Gives each row the id of its combatant, and returns the number of those that the game system would not make.
 * @type {(combat: Fight, rows: Row[]) => Promise<number>}
 */
async function placeRows(combat, rows) {
  const spare = combat.combatants.filter((fighter) => Boolean(at(fighter, EXTRA)));
  /** @type {any[]} */
  const updates = [];
  /** @type {[Row, any][]} */
  const additions = [];
  for (const row of rows) {
    const { entry, owner, initiative, hidden } = row;
    const wanted = { initiative, [COUNT]: initiative };
    if (owner && row.first) {
      row.id = String(owner.id);
      updates.push(...changesTo(owner, { ...wanted, hidden }));
      continue;
    }
    const [name, tokenId] = [owner?.name ?? entry.label, owner?.tokenId ?? null];
    const extra = { ...wanted, hidden, name, defeated: Boolean(owner?.isDefeated), [EXTRA]: true };
    const index = spare.findIndex((each) => (tokenId ? each.tokenId === tokenId : !each.tokenId && each.name === name));
    const [reused] = index < 0 ? [] : spare.splice(index, 1);
    if (reused) {
      row.id = String(reused.id);
      updates.push(...changesTo(reused, extra));
    } else {
      const data = { ...extra, tokenId, sceneId: owner?.sceneId ?? null, actorId: owner?.actorId ?? null };
      additions.push([row, foundry.utils.expandObject(data)]);
    }
  }
  for (const buff of combat.combatants.filter(isBuff)) {
    const initiative = rows.find((row) => isBuffOf(buff, row))?.initiative;
    if (initiative != null) updates.push(...changesTo(buff, { initiative: Number((initiative - 1e-7).toFixed(8)) }));
  }

  const ids = spare.map((each) => String(each.id));
  if (ids.length) await combat.deleteEmbeddedDocuments("Combatant", ids, { ...QUIETLY });
  if (updates.length) await combat.updateEmbeddedDocuments("Combatant", updates, { ...QUIETLY });
  const data = additions.map(([, each]) => each);
  /** @type {any[]} */
  const made = (data.length && (await combat.createEmbeddedDocuments("Combatant", data, { ...QUIETLY }))) || [];
  for (const [row] of additions) row.id = made.find((each) => each.initiative === row.initiative)?.id ?? undefined;
  return additions.length - made.length;
}

/**
 * Gives the seconds by which the world is behind Segue. Foundry has itself counted any rounds that it has moved on by.
 * @type {(combat: Fight, seconds: number) => number}
 */
function timeOwed(combat, seconds) {
  const written = at(combat, TIME);
  const rounds = Math.max(combat.round ?? 0, 1) - Math.max(written?.round ?? 1, 1);
  const owed = seconds - (written?.seconds ?? 0) - rounds * CONFIG.time.roundTime;
  // Time goes back only for an undo.
  return seconds < written?.seconds ? seconds - written.seconds : Math.max(owed, 0);
}

/**
 * Tells the game system of turns that were no single step of Foundry's cursor, and of no turn in between.
 * @type {(combat: any, events: Events, round: number) => Promise<void>}
 */
export async function tellOfTurns(combat, { ended, begun }, earlierRound) {
  const context = (/** @type {Fighter} */ fighter, /** @type {number} */ round) => ({
    round,
    turn: combat.turns.indexOf(fighter),
    skipped: false,
  });
  for (const fighter of ended) await combat._onEndTurn(fighter, context(fighter, earlierRound));
  if (combat.round > earlierRound && (ended.length || begun.length)) {
    if (earlierRound) await combat._onEndRound({ round: earlierRound, skipped: false });
    await combat._onStartRound({ round: combat.round, skipped: false });
  }
  for (const fighter of begun) await combat._onStartTurn(fighter, context(fighter, combat.round));
}

/**
 * `owners` has the combatant of each of the order's creatures. `events` names the turns that have truly ended and
 * begun, if that is known. This returns the number of rows that the game system would not make.
 * @type {(combat: Fight, order: Order, owners: (Fighter | undefined)[], events?: Events) => Promise<number>}
 */
export async function applyOrder(combat, order, owners, events) {
  const [before, earlierRound] = [combat.combatant ?? undefined, combat.round ?? 0];
  const rows = order.creatures.map((entry, index) => rowsOf(entry, owners[index]));
  if (game.system.id === "dnd5e") keepApart(rows.flat());
  const dropped = await placeRows(combat, rows.flat());

  // The cursor waits while a hidden creature acts. If it showed nobody, players could tell that someone was there.
  const up = order.up ? rows[order.up[0]]?.[order.up[1]] : undefined;
  const waits = order.up && (up?.hidden ?? order.creatures[order.up[0]]?.hidden);
  const indexOf = (/** @type {unknown} */ id) => combat.turns.findIndex((fighter) => fighter.id === id);
  const [from, to] = [indexOf(before?.id), indexOf(waits ? before?.id : up?.id)];
  const { round } = order;
  const isNext = round === earlierRound ? from >= 0 && to === from + 1 : round === earlierRound + 1 && to === 0;
  const wraps = round === earlierRound || earlierRound === 0 || from === combat.turns.length - 1;
  const after = combat.turns[to];
  const isOnly = (/** @type {Fighter[]} */ list, /** @type {Fighter | undefined} */ one) =>
    list.length === (one ? 1 : 0) && list[0]?.id === one?.id;
  const happened = events
    ? isOnly(events.ended, earlierRound ? before : undefined) && isOnly(events.begun, after)
    : !waits && !at(before, EXTRA) && !at(after, EXTRA);
  const turnEvents = isNext && wraps && happened && (earlierRound === 0 || combat.turn === from);

  // D35E counts its buffs down by the world's time, and only by whole rounds.
  const seconds = game.system.id === "D35E" ? order.seconds - (order.seconds % 6) : order.seconds;
  const turn = to < 0 ? null : to;
  const written = at(combat, TIME);
  if (combat.round !== round || combat.turn !== turn || written?.seconds !== seconds || written?.round !== round) {
    const delta = timeOwed(combat, seconds);
    const direction = round < earlierRound || (round === earlierRound && to < from) ? -1 : 1;
    /** @type {any[]} */
    const [changes, options] = [{ round, turn, [TIME]: { round, seconds } }, { turnEvents, direction }];
    await combat.update(changes, delta ? { ...options, worldTime: { delta } } : options);
  }
  if (events && !turnEvents) await tellOfTurns(combat, events, earlierRound);
  return dropped;
}
