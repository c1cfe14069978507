// Tells Python what has been typed and not yet sent, and types it in again after a reload.

const touched = new Set();
let report = () => {};
let reported = "{}";

const isTick = (field) => field.type === "checkbox" || field.type === "radio";

function isEdited(field) {
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  return isTick(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

const fieldsOf = (form) => [...form.querySelectorAll("input[name], select[name], textarea[name]")];

// Only forms that have had input are read, so a click costs nothing while there are none.
export function reportDrafts() {
  const drafts = {};
  for (const form of touched) {
    const edited = form.isConnected ? fieldsOf(form).filter(isEdited) : [];
    if (!edited.length) touched.delete(form);
    else {
      const values = new FormData(form);
      drafts[form.getAttribute("id")] = Object.fromEntries(edited.map(({ name }) => [name, values.getAll(name)]));
    }
  }
  const json = JSON.stringify(drafts);
  if (json !== reported) report((reported = json));
}

export function noteInput(form) {
  if (!form) return;
  touched.add(form);
  reportDrafts();
}

// Returns the forms that were filled in. What was typed while Python loaded is newer, and stays.
export function restoreDrafts(json, onChange) {
  [reported, report] = [json, onChange];
  for (const [id, values] of Object.entries(JSON.parse(json))) {
    const form = document.getElementById(id);
    if (!form) continue;
    for (const field of fieldsOf(form).filter((each) => Object.hasOwn(values, each.name) && !isEdited(each))) {
      if (isTick(field)) field.checked = values[field.name].includes(field.value);
      else field.value = values[field.name][0] ?? "";
      field.closest("details")?.setAttribute("open", "");
    }
    touched.add(form);
  }
  const restored = [...touched];
  reportDrafts();
  return restored;
}
