// As much of Foundry as the macro uses. It reads a world as JSON, runs the macro once for each step, and reports.
const fs = require("node:fs");

const AsyncFunction = (async () => {}).constructor;
const macro = new AsyncFunction("game", "ui", "foundry", `{${fs.readFileSync(process.argv[2], "utf8")}\n}`);
const world = JSON.parse(fs.readFileSync(0, "utf8"));

let lastId = 0;
const BLANK = { initiative: null, hidden: false, defeated: false, tokenId: null, sceneId: null, actorId: null };
const combatant = (data) => ({ ...BLANK, ...data, id: `c${++lastId}` });

const combat = {
  round: 0,
  turn: null,
  turnChanges: 0,
  combatants: (world.combatants ?? []).map(combatant),
  get turns() {
    // Ties go against the order added, so that an order that leans on them shows.
    return [...this.combatants].reverse().sort((a, b) => (b.initiative ?? -1e9) - (a.initiative ?? -1e9));
  },
  async createEmbeddedDocuments(_, list) {
    const made = list.filter((data) => data.tokenId || world.system !== "pf2e").map(combatant);
    this.combatants.push(...made);
    return made;
  },
  async updateEmbeddedDocuments(_, list) {
    for (const { _id, ...changes } of list) Object.assign(this.combatants.find(({ id }) => id === _id), changes);
  },
  async deleteEmbeddedDocuments(_, ids) {
    this.combatants = this.combatants.filter(({ id }) => !ids.includes(id));
  },
  async update(changes) {
    Object.assign(this, changes).turnChanges++;
  },
};

const utils = {
  getProperty: (source, path) => path.split(".").reduce((value, key) => value?.[key], source),
  setProperty(target, path, value) {
    const keys = path.split(".");
    const last = keys.pop();
    keys.reduce((inner, key) => (inner[key] ??= {}), target)[last] = value;
  },
};

async function run(step) {
  const report = { info: [], warnings: [], clipboard: null };
  const game = {
    user: { isGM: world.gm ?? true },
    system: { id: world.system },
    combat: world.combatants ? combat : null,
    clipboard: { copyPlainText: async (text) => (report.clipboard = text) },
  };
  const notifications = { info: (text) => report.info.push(text), warn: (text) => report.warnings.push(text) };
  const wait = async ({ buttons }) => {
    const button = buttons.find(({ action }) => action === step.press);
    const form = { querySelector: () => ({ value: step.text }) };
    return button ? ((await button.callback?.({}, { form })) ?? button.action) : null;
  };
  await macro(game, { notifications }, { utils, applications: { api: { DialogV2: { wait } } } });
  const { round, turn, turnChanges, turns } = combat;
  return structuredClone({ ...report, round, turn, turnChanges, turns });
}

(async () => {
  const reports = [];
  for (const step of world.steps) reports.push(await run(step));
  console.log(JSON.stringify(reports));
})();
