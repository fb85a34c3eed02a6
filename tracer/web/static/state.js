// What the student has typed and chosen. It is kept in this browser, and in the part of a link that is never sent.

const KEY = `adaboost-tracer ${location.pathname}`;
const KEPT_SHEETS = 30;

export function restore(firstText) {
  const blank = { text: firstText, own: "", clicked: "", rules: {}, table: {}, numbers: "", sequence: [], step: 0, tab: "trace", sheets: [] };
  try {
    return { ...blank, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return blank;
  }
}

export function save(state) {
  try {
    localStorage.setItem(KEY, JSON.stringify(state));
  } catch {
    // Storage is switched off or full. The page still works, but forgets on a reload.
  }
}

// The answers and hints for the current problem. Those for the last few others are kept too.
export function sheetOf(state) {
  let sheet = state.sheets.find(({ text }) => text === state.text);
  if (!sheet) {
    sheet = { text: state.text, answers: {}, hints: {} };
    state.sheets = [sheet, ...state.sheets.filter(({ answers }) => Object.values(answers).some(Boolean))].slice(0, KEPT_SHEETS);
  }
  return sheet;
}

export function linkTo(state) {
  const parts = new URLSearchParams({ problem: state.text, ...state.rules, ...state.table, view: state.tab });
  for (const name of state.sequence) parts.append("sequence", name);
  return `${location.href.split("#")[0]}#${parts}`;
}

// Takes a link's problem, and drops it from the address so that a reload keeps later edits.
export function followLink(state, ruleNames, tableNames) {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (!parts.has("problem")) return;
  const given = (names) => Object.fromEntries([...parts].filter(([name]) => names.includes(name)));
  Object.assign(state, { text: parts.get("problem"), rules: given(ruleNames), table: given(tableNames), step: 0 });
  Object.assign(state, { sequence: parts.getAll("sequence"), tab: parts.get("view") === "exercise" ? "exercise" : "trace" });
  history.replaceState(null, "", location.pathname + location.search);
}
