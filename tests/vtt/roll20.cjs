// Reads a game as JSON, runs the Mod script in it under mock20, says each step in chat, and reports.
const fs = require("node:fs");
require("mock20");

const world = JSON.parse(fs.readFileSync(0, "utf8"));
const make = (type, data) => createObj(type, data, { MOCK20override: true });

const page = make("page", { name: "Map" });
Campaign().set("playerpageid", page.id);
const [gm, player] = ["Gail", "Pat"].map((name) => make("player", { _displayname: name }));
gm.MOCK20gm = true;

const tokens = world.tokens.map(({ character, ...data }) => {
  const represents = character ? make("character", character).id : "";
  // The ids are the test's own, as they must last from one run to the next.
  const token = make("graphic", { _pageid: page.id, layer: "objects", represents, ...data });
  return Object.assign(token, { given: data.id });
});
const byGivenId = new Map(tokens.map((token) => [token.given, token]));
const getMockObj = getObj;
for (const token of tokens) token.MOCK20data._id = token.given;
global.getObj = (type, id) => (type === "graphic" ? byGivenId.get(id) : getMockObj(type, id));
if (world.turnorder) Campaign().set("turnorder", world.turnorder);

let chat = [];
on("chat:message", (message) => chat.push(structuredClone(message)));
require("node:vm").runInThisContext(fs.readFileSync(process.argv[2], "utf8"));
MOCK20endOfLastScript();

const reports = world.steps.map(({ text, byPlayer }) => {
  chat = [];
  (byPlayer ? player : gm).MOCK20chat(text);
  return { chat, turnorder: Campaign().get("turnorder") };
});
console.log(JSON.stringify(reports));
