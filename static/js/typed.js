// Words typed in the dialog and not sent are there again when this tab next opens the same form, as after Back.

const Typed = (() => {
  const content = document.getElementById("dialog-content");
  const WORDS = "form[hx-post] :is(textarea, input:is([type=text], :not([type])):not([inputmode]))";
  let action; // where the form on show is sent
  let key;

  const all = (selector) => [...content.querySelectorAll(selector)];

  // A form is the same if it is about the same thing, and came with the same words.
  function restore(again) {
    const previous = action;
    action = content.querySelector("form[hx-post]")?.getAttribute("hx-post");
    if (again && action === previous) return;
    const served = all(`[type=hidden], ${WORDS}`).map((field) => field.value);
    key = JSON.stringify([Kept.prefix, document.body.dataset.as, action, served]);
    const words = ifStorage(() => JSON.parse(sessionStorage[key])) ?? {};
    // They are here now, so the page need not offer to send them as well.
    for (const draft of Kept.keys()) if (Kept.read(draft)?.typed === key) Kept.drop(draft);
    for (const field of all(WORDS).filter(({ name, value }) => words[name] && words[name] !== value)) {
      field.value = words[field.name];
      field.closest("details")?.setAttribute("open", "");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  // Forgets what is being sent. What it returns puts the words back, if they are not accepted.
  function take() {
    const [which, words] = [key, ifStorage(() => sessionStorage[key])];
    ifStorage(() => sessionStorage.removeItem(which));
    return () => words && ifStorage(() => (sessionStorage[which] ??= words));
  }

  content.addEventListener("input", ({ target }) => target.matches(WORDS) && ifStorage(() => {
    sessionStorage[key] = JSON.stringify({ ...JSON.parse(sessionStorage[key] ?? "{}"), [target.name]: target.value });
  }));

  return { restore, take, key: () => key };
})();
