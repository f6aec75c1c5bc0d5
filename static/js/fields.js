// Fields that autosave when edited. A save sends `data-was`, the last value seen, to detect conflicts.

const Fields = (() => {
  const PAUSE = 6000; // a long note is also saved whenever its writer stops to think
  // For each field: whether it is `edited`, the value last `sent`, how many saves are `pending`, the log's `seq` at
  // the last one, the live `update` that waits for it, and the key of its kept `draft`.
  const states = new WeakMap();
  const stateOf = (input) => states.get(input) ?? states.set(input, { pending: 0, seq: 0, id: Kept.newKey() }).get(input);

  const within = (element) => [...element.querySelectorAll("[data-path]")];
  const isGroup = (input) => input.matches("fieldset");
  const noteOf = (input) => document.getElementById(`${input.id}-note`);
  const unsaved = (input) => stateOf(input).edited || stateOf(input).pending > 0;

  function read(input) {
    if (isGroup(input)) return input.querySelector(":checked").value;
    return input.type === "checkbox" ? String(input.checked) : input.value;
  }

  function write(input, value) {
    if (input.type === "checkbox") input.checked = value === "true";
    else if (isGroup(input)) for (const radio of input.elements) radio.checked = radio.value === value;
    else input.value = value;
  }

  const valuesOf = (input, value) => new URLSearchParams({ path: input.dataset.path, was: input.dataset.was, value });
  const about = (input) => ({ field: stateOf(input).id, label: (input.labels?.[0] ?? input.previousElementSibling)?.textContent });

  // Keep what has been typed, unless the outbox has it.
  function keepDraft(input) {
    const state = stateOf(input);
    if (state.draft) Kept.drop(state.draft);
    state.draft = state.edited && !(state.pending && read(input) === state.sent) && Kept.newKey();
    if (state.draft) Kept.keep({ ...about(input), key: state.draft, path: input.dataset.to, values: [...valuesOf(input, read(input))] });
  }

  function save(input) {
    const state = stateOf(input);
    clearTimeout(state.timer);
    if (!state.edited || read(input) === state.sent) return;
    const value = (state.sent = read(input));
    state.pending++;
    Outbox.add({
      path: input.dataset.to,
      // Read `was` at send time, after any earlier save has updated it.
      values: () => valuesOf(input, value),
      about: about(input),
      precious: true,
      delayed: (why) => complain(input, why),
      answered: (xhr) => (answered(input, value, xhr), keepDraft(input)),
      withdrawn: () => --state.pending || read(input) !== value || revert(input),
    });
    keepDraft(input);
  }

  function revert(input) {
    noteOf(input)?.replaceChildren();
    forget(input);
    keepDraft(input);
    write(input, input.dataset.was);
    catchUp(input);
  }

  function complain(input, why) {
    noteOf(input)?.replaceChildren(Object.assign(document.createElement("span"), { className: "error", textContent: `Not saved. ${why}` }));
  }

  function answered(input, sent, xhr) {
    const [state, note] = [stateOf(input), noteOf(input)];
    state.pending--;
    if (!note) return;
    if (xhr.getResponseHeader("X-Problem")) return complain(input, Outbox.complaint(xhr));
    note.innerHTML = xhr.responseText;
    if (xhr.status !== 200) return;
    const { saved, seq } = note.firstElementChild.dataset;
    input.dataset.was = saved;
    state.seq = Number(seq);
    if (state.pending || read(input) !== sent) return;
    forget(input);
    // Show the server's tidied value, except in a textarea that is being typed in.
    if (!input.matches("textarea:focus")) write(input, saved);
    catchUp(input);
  }

  const forget = (input) => Object.assign(stateOf(input), { edited: false, sent: undefined });

  function onField(name, listener) {
    document.addEventListener(name, ({ target }) => target.closest("[data-path]") && listener(target.closest("[data-path]")));
  }

  onField("input", (input) => {
    const state = stateOf(input);
    if (!state.pending) state.sent = undefined; // what was refused may be tried again
    state.edited = state.pending > 0 || read(input) !== input.dataset.was;
    if (!state.edited) noteOf(input).replaceChildren();
    keepDraft(input);
    clearTimeout(state.timer);
    if (input.matches("textarea") && !noteOf(input).querySelector(".conflict")) state.timer = setTimeout(save, PAUSE, input);
  });
  onField("change", (input) => input.type === "datetime-local" || save(input)); // a date changes with every digit
  onField("focusout", (input) => {
    save(input);
    setTimeout(Taps.redraw, 0, () => catchUp(input));
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.dataset.resolve) return;
    const [input] = within(target.closest(".saving"));
    input.dataset.was = target.closest("[data-theirs]").dataset.theirs;
    if (target.dataset.resolve === "mine") {
      noteOf(input).replaceChildren();
      forget(input).edited = true;
      save(input);
    } else revert(input);
    input.focus();
  });

  // A live update waits while its field is in use, and while the socket is still behind the field's own last save.
  const mustWait = (input) => unsaved(input) || input.matches(":focus:not([type=checkbox])") || Number(document.body.dataset.seq) < stateOf(input).seq;

  function mayUpdate(element, update) {
    if (element.matches(".note")) return false;
    const [input] = element.matches(".saving") ? within(element) : [];
    if (!input) return true;
    stateOf(input).update = mustWait(input) ? update.cloneNode(true) : null;
    return !stateOf(input).update;
  }

  function catchUp(input) {
    const { update } = stateOf(input);
    if (update && input.isConnected && !mustWait(input)) Live.morph(input.closest(".saving"), update);
  }

  document.addEventListener("live:updated", () => within(document).forEach(catchUp));

  return { mayUpdate, saveAll: () => within(document).forEach(save), unsaved: (element = document) => within(element).some(unsaved) };
})();
