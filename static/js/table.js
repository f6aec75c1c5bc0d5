// Shortcuts, the palette, and the list of horrors.

(() => {
  let cameFrom;
  document.addEventListener("live:updated", () => document.activeElement.id === "waiting" && cameFrom?.focus());

  // What is typed while Find is on its way is meant for it, and not for the field that has the focus.
  let typedAhead = null;
  const opener = () => document.getElementById("open-palette");
  htmx.on("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
    if (elt !== opener()) return;
    typedAhead ??= "";
    xhr.addEventListener("loadend", () => xhr.status === 200 || (typedAhead = null));
  });
  htmx.on("htmx:afterSettle", () => {
    const palette = document.getElementById("palette");
    if (typedAhead === null || opener().matches(".htmx-request")) return;
    if (palette && typedAhead) {
      palette.value = typedAhead + palette.value;
      htmx.trigger(palette, "input");
    }
    typedAhead = null;
  });

  document.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    if (event.key === "k" && command) {
      event.preventDefault();
      opener()?.click();
    }
    if (typedAhead !== null && !command && /^(.|Backspace|Enter)$/u.test(event.key)) {
      event.preventDefault();
      if (event.key !== "Enter") typedAhead = event.key === "Backspace" ? typedAhead.slice(0, -1) : typedAhead + event.key;
      return;
    }
    // Alt+A jumps to pending requests, which are last in the tab order.
    if (event.code === "KeyA" && event.altKey) {
      cameFrom = document.activeElement;
      document.querySelector("#waiting .button")?.focus();
    }
    const stops = [...document.querySelectorAll("dialog[open] :is(#palette, #choices .choice)")];
    const at = stops.indexOf(event.target);
    if (at < 0) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[at + step]?.focus();
    } else if (event.key === "Enter" && at === 0) {
      // The list may still be for an earlier keystroke.
      const take = () => document.querySelector("#choices .choice")?.click();
      if (event.target.matches(".htmx-request")) document.getElementById("choices").addEventListener("htmx:afterSettle", take, { once: true });
      else take();
    }
  });

  document.addEventListener("click", ({ target }) => {
    const chip = target.closest("[data-fills]");
    if (!chip) return;
    const form = document.getElementById(chip.dataset.fills);
    for (const [name, value] of Object.entries(JSON.parse(chip.dataset.with))) {
      const input = form.elements[name];
      if (input) input[input.type === "checkbox" ? "checked" : "value"] = value;
    }
    htmx.trigger(form, "input");
  });
  // Editing a horror's name clears its hidden key, so habituation to the saved one is not applied.
  document.addEventListener("input", ({ target }) => {
    const follower = target.form?.querySelector(`[data-follows="${target.name}"]`);
    if (follower) follower.value = "";
  });
})();
