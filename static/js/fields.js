// Fields that save by themselves. `data-was` is the value that the server last had, and each save carries it.

const Fields = (() => {
  const PAUSE = 6000; // a long note is also saved whenever its writer stops to think
  const timers = new WeakMap();
  const heldBack = new WeakMap(); // live updates that found their field in use

  const isGroup = (input) => input.matches("fieldset");
  const read = (input) => (isGroup(input) ? (input.querySelector(":checked")?.value ?? input.dataset.was) : input.type === "checkbox" ? String(input.checked) : input.value);
  const noteOf = (input) => document.getElementById(`${input.id}-note`);
  const inputOf = (element) => element.closest(".saving")?.querySelector("[data-path]");
  const dirty = (input) => read(input) !== input.dataset.was && !(input.type === "datetime-local" && input.dataset.was === `${input.value}:00`);
  const unsaved = () => [...document.querySelectorAll("[data-path]")].filter(dirty);
  const inUse = (input) => input === document.activeElement || dirty(input) || input.matches(".htmx-request");

  function write(input, value) {
    if (input.type === "checkbox") input.checked = value === "true";
    else if (isGroup(input)) for (const radio of input.elements) radio.checked = radio.value === value;
    else input.value = value;
  }

  function saveIn(input, delay) {
    clearTimeout(timers.get(input));
    timers.set(input, setTimeout(() => dirty(input) && htmx.trigger(input, "save"), delay));
  }

  function catchUp(input) {
    const update = heldBack.get(input);
    if (!update || inUse(input)) return;
    heldBack.delete(input);
    Live.morph(input.closest(".saving"), update);
  }

  htmx.on("htmx:configRequest", ({ detail: { elt, formData } }) => {
    if (!elt.dataset.path) return;
    formData.set("path", elt.dataset.path);
    formData.set("was", elt.dataset.was);
    formData.set("value", read(elt));
  });

  htmx.on("htmx:afterRequest", ({ detail: { elt: input, xhr, requestConfig } }) => {
    if (!input.dataset.path) return;
    const note = noteOf(input);
    const saved = xhr.status === 200 && note.querySelector("[data-saved]")?.dataset.saved;
    if (typeof saved === "string") {
      const sent = requestConfig.formData.get("value");
      const typing = input === document.activeElement && input.matches("textarea");
      // The server may have tidied the value, but a text is not changed under its writer's hands.
      input.dataset.was = typing ? sent : saved;
      if (!typing && read(input) === sent) write(input, saved);
      // An update that came while this save was on its way may already hold what followed from it.
      if (heldBack.get(input)?.querySelector("[data-path]").dataset.was === saved) setTimeout(catchUp, 0, input);
      else heldBack.delete(input);
    } else if (Requests.lost(xhr.status) || xhr.status >= 500 || [401, 429].includes(xhr.status)) {
      const why = xhr.status === 401 ? "Sign in again in another tab." : "Trying again…";
      note.innerHTML = `<span class="error">Not saved. ${why}</span>`;
      saveIn(input, 2000);
    }
  });

  document.addEventListener("input", ({ target }) => {
    if (!target.dataset.path) return;
    if (!dirty(target)) noteOf(target).replaceChildren();
    if (target.matches("textarea") && !noteOf(target).querySelector(".conflict")) saveIn(target, PAUSE);
  });
  document.addEventListener("focusout", ({ target }) => {
    if (target.type === "datetime-local") saveIn(target, 0); // it changes with every digit
    setTimeout(catchUp, 0, target);
  });
  // A phone may never come back to a tab that it has put away.
  document.addEventListener("visibilitychange", () => document.hidden && unsaved().forEach((input) => htmx.trigger(input, "save")));

  document.addEventListener("click", ({ target }) => {
    if (!target.dataset.resolve) return;
    const input = inputOf(target);
    input.dataset.was = target.closest("[data-theirs]").dataset.theirs;
    noteOf(input).replaceChildren();
    if (target.dataset.resolve === "mine") htmx.trigger(input, "save");
    else write(input, input.dataset.was);
    input.focus();
  });

  // Whether a live update may touch this element. If not, it is kept for when the field is left.
  function mayUpdate(element, update) {
    if (element.matches(".note")) return false;
    const input = element.matches(".saving") && inputOf(element);
    if (!input) return true;
    if (inUse(input)) heldBack.set(input, update.cloneNode(true));
    else heldBack.delete(input);
    return !inUse(input);
  }

  // A row that someone else removes stays while it holds unsaved text.
  const holdsUnsaved = (element) => [...element.querySelectorAll("[data-path]")].some(dirty);

  return { mayUpdate, holdsUnsaved, unsaved };
})();
