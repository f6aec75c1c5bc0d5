// What happens to the requests that htmx makes. A write goes to the outbox, and a read's answer is shown if it is still wanted.

(() => {
  const realDice = document.getElementById("real-dice");
  const unanswered = []; // the taps in the outbox
  const drafts = new Map(); // the keys of forms that are written in, and not yet sent
  const TYPED = "dialog textarea, [data-adds] [name=name]";
  const spelled = (values) => JSON.stringify([...values], (_, value) => (value instanceof File ? [value.name, value.size] : value));

  htmx.on("htmx:configRequest", (event) => {
    const { elt, verb, formData, headers, errors } = event.detail;
    if (realDice.checked && !elt.closest("dialog form")) formData.set("real_dice", "on");
    Object.assign(headers, Kept.headers());
    if (verb === "get" || "reads" in elt.dataset || errors.length) return;
    event.preventDefault();
    write(event.detail);
  });

  // Writes.

  // Ignore a repeat of an unanswered tap, except on − and +, or to go back to an earlier choice.
  function repeats({ elt, says }) {
    if ("repeats" in elt.dataset) return false;
    const earlier = elt.matches("[aria-pressed], [type=file]") ? unanswered.slice(-1) : unanswered;
    return earlier.some((tap) => tap.says === says) || elt.matches("dialog form[data-unsent]");
  }

  function write({ elt, path, formData, target, timeout }) {
    const says = path + spelled(formData);
    // Read it all now: a live update may change the button before the write is sent.
    const tap = { elt, says, target, formData, then: elt.dataset.then, silent: elt.matches("[hx-swap=none]") };
    const cancelled = elt.type === "file" && !elt.files.length;
    if (elt.type === "file") elt.value = "";
    if (cancelled || repeats(tap)) return;
    unanswered.push(tap);
    if (Dialog.holds(elt)) tap.keepTyped = Typed.take();
    Outbox.add({
      path,
      values: () => formData,
      about: (elt.accept === "image/*" || !Outbox.fileIn(formData)) && about(elt), // an import's files are not kept
      patience: timeout,
      precious: Boolean(Outbox.fileIn(formData)),
      delayed: (why) => Dialog.holds(elt) && Dialog.note(`Not sent yet. ${why}`),
      answered: (xhr) => answered(tap, xhr),
      withdrawn: () => (release(tap), tap.keepTyped?.(), Dialog.holds(elt) && Dialog.close()),
    });
    elt.toggleAttribute("data-unsent", unanswered.includes(tap)); // last, so that no layout delays the sending
    dropDraft(Dialog.holds(elt) ? Dialog.content : elt);
    // Reset the originating form now, even if sent through the dialog, so that new choices are for the next roll.
    Dialog.origin(elt)?.closest("form[data-reset]")?.reset();
  }

  // After it `lasts` so long, the table has moved on, and its sender is asked first.
  function about(elt) {
    if (elt.type === "file") return { label: "A picture", lasts: 24 * 3600e3 };
    const named = elt.querySelector("h2") ?? elt.querySelector("button") ?? elt;
    return { label: named.getAttribute("aria-label") ?? named.innerText, text: elt.querySelector(TYPED)?.value, lasts: 120e3 };
  }

  const dropDraft = (form) => drafts.has(form) && Kept.drop(drafts.get(form));

  function keepDraft(target) {
    const form = target?.matches(TYPED) && target.closest("form[hx-post]:not([data-reads])");
    if (!form) return;
    const owner = Dialog.holds(form) ? Dialog.content : form; // a dialog's form may be drawn again
    dropDraft(owner);
    drafts.set(owner, Kept.newKey());
    const work = { ...about(form), key: drafts.get(owner), path: form.getAttribute("hx-post"), values: [...new FormData(form)] };
    if (target.value.trim()) Kept.keep({ ...work, text: target.value, lasts: -1, typed: Dialog.holds(form) && Typed.key() });
  }

  document.addEventListener("input", ({ target }) => keepDraft(target));
  document.getElementById("dialog").addEventListener("close", () => dropDraft(Dialog.content));

  function release(tap) {
    unanswered.splice(unanswered.indexOf(tap), 1);
    tap.elt.toggleAttribute("data-unsent", unanswered.some(({ elt }) => elt === tap.elt));
  }

  function answered(tap, xhr) {
    const { elt, target } = tap;
    const done = xhr.status < 300;
    const next = done && (xhr.getResponseHeader("HX-Redirect") ?? tap.then);
    // A tap that leads to another page stays unanswered until that page is here.
    if (next && Leaving.go(next)) addEventListener("pagehide", () => release(tap), { once: true });
    else release(tap);
    if (done && Dialog.holds(elt)) Dialog.close();
    if (!done) tap.keepTyped?.();
    if (!done && elt.matches("[data-adds]")) elt.elements.name.value ||= tap.formData.get("name");

    if (xhr.status === 201) Log.add(xhr.responseText, { own: true });
    else if (tap.silent && !done) complain(xhr);
    else if (!tap.silent && !next && xhr.status !== 204) show(xhr, target, elt);
    if (!done) keepDraft(elt.matches("[data-adds]") ? elt.elements.name : document.querySelector("dialog[open] textarea"));
  }

  // Reads.

  const choicesAt = (elt) => spelled(new FormData(elt.closest("form") ?? undefined));

  htmx.on("htmx:beforeSend", ({ detail: { xhr, elt, target, requestConfig } }) => {
    const choices = choicesAt(elt);
    const fromDialog = Dialog.holds(elt);
    const wanted = () => !fromDialog || (elt.isConnected && Dialog.isOpen() && !elt.closest("[data-unsent]"));
    const askAgain = () => elt.isConnected && wanted() && htmx.ajax(requestConfig.verb, requestConfig.path, { source: elt }).catch(() => {});

    function heard() {
      if (!wanted()) return;
      if (Outbox.lost(xhr.status) && elt.matches("[hx-trigger]")) setTimeout(askAgain, 2000); // an automatic preview: retry it
      else if (Outbox.lost(xhr.status)) Outbox.warn("The server cannot be reached.");
      else if (elt.isConnected && choicesAt(elt) !== choices) askAgain(); // the form changed, so this is stale
      else show(xhr, target, elt);
    }
    // Listen on the xhr: htmx's events are lost if a live update removes the button.
    for (const name of ["load", "error", "timeout"]) xhr.addEventListener(name, () => Taps.redraw(heard));
  });

  // Answers.

  const complain = (xhr) => Outbox.warn(Outbox.complaint(xhr) ?? "That did not work.");

  // A full disk or an expired sign-in must not take away what has been typed.
  function show(xhr, target, from) {
    const problem = xhr.getResponseHeader("X-Problem");
    if (problem && Dialog.isOpen() && Dialog.content.querySelector("form")) {
      Dialog.note(...new DOMParser().parseFromString(xhr.responseText, "text/html").querySelectorAll("[role=alert], a"));
    } else if (target === Dialog.content) Dialog.show(xhr.responseText, from);
    else if (problem && (xhr.status >= 500 || [401, 429].includes(xhr.status))) complain(xhr);
    else htmx.swap(target, xhr.responseText, { swapStyle: "innerHTML" });
  }
})();
