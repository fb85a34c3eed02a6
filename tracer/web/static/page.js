// Wires the page's controls to Python. There is no boosting, marking or explaining on this side.
import { makeBoard } from "./board.js";
import { $, all, element } from "./dom.js";
import { connect } from "./python.js";
import { showSheet } from "./sheet.js";
import { followLink, linkTo, restore, save, sheetOf } from "./state.js";
import { showStep, showTrace } from "./stepper.js";

const MADE = ["own", "clicked"]; // a typed problem and a clicked one are kept apart, so neither loses the other
const start = JSON.parse($("start").textContent);
const say = (message) => ($("status").textContent = message);
const ask = connect(start.pyodide, say);
const state = restore(start.offered[0].text);
const names = (selector) => all(selector).map(({ id }) => id);
const showBoard = makeBoard(start.board, (text) => update({ text, clicked: text, table: {}, sequence: [] }));
let view = start.first;
let busy = false;
let changed = false;

const request = (action, more = {}) => ({ action, text: state.text, rules: state.rules, table: state.table, numbers: state.numbers, sequence: state.sequence, ...more });

const stepping = {
  go(step) {
    state.step = step;
    save(state);
    showStep(view, state, stepping);
  },
  async branch(sequence) {
    await update({ sequence });
    ($("ties").querySelector("button") ?? $("next")).focus();
  },
};

// One request at a time. Edits made meanwhile are sent together once it returns.
async function update(changes = {}) {
  Object.assign(state, changes);
  save(state);
  showControls();
  changed = true;
  if (busy) return;
  busy = true;
  $("trace").parentNode.ariaBusy = true;
  while (changed) {
    changed = false;
    const { answers, hints } = sheetOf(state);
    const reply = await ask(state.tab === "trace" ? request("trace") : request("mark", { answers, hints }));
    if (!changed) show(reply);
  }
  busy = false;
  $("trace").parentNode.ariaBusy = false;
}

function show(reply) {
  if (complain(reply)) return;
  if (reply.lines) showSheet(reply, sheetOf(state), { typed: () => save(state), mark: () => update() });
  else showTrace((view = reply), state, stepping);
  showBoard(reply.board);
  for (const control of all("[data-rule]")) {
    if (!(control.id in state.rules) && control !== document.activeElement) control.value = reply.rules[control.id];
  }
}

// Puts an error beside the input that caused it, and dims the result that it has left out of date.
function complain({ error, field }) {
  for (const line of all(".error")) line.textContent = "";
  for (const control of all("aside [aria-invalid]")) control.ariaInvalid = false;
  $("trace").parentNode.classList.toggle("stale", Boolean(error) && field !== "exercise");
  for (const id of ["statement", "sheet", "summary"]) $(id).hidden = field === "exercise";
  if (!error) return false;
  const cause = field === "text" && state.text === state.clicked ? "board" : field;
  const line = $(`error-${cause}`) ?? $("error-text");
  line.textContent = error;
  if (field === "exercise") return true;
  line.closest("details").open = true;
  if (cause !== "board") ($(field) ?? $("text")).ariaInvalid = true;
  return true;
}

function showControls() {
  if ($("text").value !== state.text) $("text").value = state.text;
  const known = start.offered.findIndex(({ text }) => text === state.text);
  $("example").value = known >= 0 ? known : (MADE.find((way) => state[way] === state.text) ?? "other");
  for (const way of MADE) $("example").querySelector(`[value=${way}]`).hidden = !state[way];
  $("numbers").value = state.numbers;
  for (const control of all("[data-rule]")) if (control.id in state.rules) control.value = state.rules[control.id];
  for (const control of all("[data-table]")) control.value = state.table[control.id] ?? "";
  for (const tab of all("[data-tab]")) {
    tab.ariaCurrent = tab.dataset.tab === state.tab;
    $(tab.dataset.tab).hidden = tab.dataset.tab !== state.tab;
  }
  $("link-text").hidden = true;
}

const edit = (text) => update({ text, own: text, sequence: [] });
const open = (text) => update({ text, table: {}, sequence: [], step: 0 });

function setting(group, { id, value }) {
  const { [id]: _, ...others } = state[group];
  update({ [group]: value ? { ...others, [id]: value } : others, sequence: [] });
}

async function download(format) {
  const reply = await ask(request("export", { format }));
  if (complain(reply)) return;
  const href = URL.createObjectURL(new Blob([reply.content], { type: "text/plain" }));
  element("a", { href, download: reply.name }).click();
}

async function copyLink() {
  Object.assign($("link-text"), { value: linkTo(state), hidden: false }).select();
  const copied = await navigator.clipboard?.writeText($("link-text").value).then(() => true, () => false);
  say(copied ? "The link is copied." : "The link is selected, ready to copy.");
}

function arrive() {
  followLink(state, names("[data-rule]"), names("[data-table]"));
  const untouched = state.text === start.offered[0].text && !state.numbers && !state.sequence.length;
  if (untouched && state.tab === "trace" && !Object.keys({ ...state.rules, ...state.table }).length) {
    showControls();
    show(start.first);
    save(state);
  } else update();
}

$("example").append(
  ...start.offered.map(({ title }, index) => new Option(title, index)),
  new Option("The one I typed", "own"),
  new Option("The one I clicked", "clicked"),
  Object.assign(new Option("Another problem", "other"), { hidden: true }),
);
$("example").onchange = ({ target }) => open(start.offered[target.value]?.text ?? state[target.value]);
$("text").oninput = ({ target }) => edit(target.value);
$("numbers").onchange = ({ target }) => update({ numbers: target.value });
for (const control of all("[data-rule]")) control.oninput = () => setting("rules", control);
for (const control of all("[data-table]")) control.oninput = () => setting("table", control);
for (const tab of all("[data-tab]")) tab.onclick = () => update({ tab: tab.dataset.tab });
for (const one of all("[data-export]")) one.onclick = () => download(one.dataset.export);
$("reset").onclick = () => update({ rules: {}, sequence: [] });
$("link").onclick = copyLink;
$("erase").onclick = () => confirm("Erase your answers to this problem?") && update({ sheets: state.sheets.filter(({ text }) => text !== state.text) });
$("fresh").onclick = async () => {
  const reply = await ask(request("fresh"));
  if (!complain(reply)) open(reply.text);
};
addEventListener("hashchange", arrive);
$("typing").open = !matchMedia("(max-width: 48rem)").matches;
arrive();
