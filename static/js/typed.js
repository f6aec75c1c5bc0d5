// Words typed in the dialog and not sent are there when this tab next opens the same form.
// So are the other fields beside them, which say whom they were for, how much and when.

const Typed = (() => {
  const content = document.getElementById("dialog-content");
  const WORDS = "form[hx-post] :is(textarea, input:is([type=text], :not([type])):not([inputmode]))";
  const TICKS = "[type=checkbox], [type=radio]";
  const CHOICES = "form[hx-post] :is(select, input[type]:not([type=text], [type=search], [type=hidden], [type=file]))";
  let action; // where the form on show is sent
  let key;

  const all = (selector) => [...content.querySelectorAll(selector)];

  const stored = () => ifStorage(() => JSON.parse(sessionStorage[key]));
  const chosen = () => all(CHOICES).filter((field) => field.checked || !field.matches(TICKS)).map(({ name, value }) => [name, value]);

  function choose(choices) {
    const left = {};
    return all(CHOICES).filter((field) => {
      const values = (left[field.name] ??= new URLSearchParams(choices).getAll(field.name));
      const [property, wanted] = field.matches(TICKS) ? ["checked", values.includes(field.value)] : ["value", values.shift() ?? field.value];
      if (field[property] === wanted || (field.type === "radio" && !wanted)) return false;
      field[property] = wanted;
      field.closest("details")?.setAttribute("open", "");
      return true;
    });
  }

  // A form is the same if it is about the same thing, and came with the same words and choices.
  function restore(again) {
    const previous = action;
    action = content.querySelector("form[hx-post]")?.getAttribute("hx-post");
    if (again && action === previous) return;
    const served = all(`[type=hidden], ${WORDS}`).map((field) => field.value);
    key = JSON.stringify([Kept.prefix, document.body.dataset.as, action, served, chosen()]);
    const { words = {}, choices } = stored() ?? {};
    // What is here now is no longer offered on the page.
    for (const draft of Kept.keys().map(Kept.read)) {
      if (draft?.typed !== key || !Object.values(words).includes(draft.text)) continue;
      Kept.drop(draft.key);
      document.getElementById(draft.key)?.remove();
    }
    const fields = all(WORDS).filter(({ name, value }) => words[name] && words[name] !== value);
    const changed = fields.length ? choose(choices) : [];
    for (const field of fields) {
      field.value = words[field.name];
      field.closest("details")?.setAttribute("open", "");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    for (const field of changed) field.dispatchEvent(new Event("change", { bubbles: true })); // it may reshape the form
  }

  // Forgets what is being sent. What it returns puts the words back, if they are not accepted.
  function take() {
    const [which, words] = [key, ifStorage(() => sessionStorage[key])];
    ifStorage(() => sessionStorage.removeItem(which));
    return () => words && ifStorage(() => (sessionStorage[which] ??= words));
  }

  content.addEventListener("input", ({ target }) => {
    const earlier = stored()?.words;
    const words = target.matches(WORDS) ? { ...earlier, [target.name]: target.value } : target.matches(CHOICES) && earlier;
    if (words) ifStorage(() => (sessionStorage[key] = JSON.stringify({ words, choices: chosen() })));
  });

  return { restore, take, key: () => key };
})();
