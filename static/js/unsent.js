// Sends the work that a closed or sleeping tab has left with kept.js, which runs this only when there is some.
// Each piece keeps its idempotency key, so it counts once however many tabs send it.

(Kept.recovery ??= (() => {
  const ROLL_CALL = 700; // ms for the other tabs to answer
  const REMEMBERED = 7 * 24 * 3600e3; // as `idempotency.LIFETIME`
  const WORTH_RETRYING = [401, 429, 502, 503, 504, 507];
  const shown = new Map(); // for each key, its card on the page
  let running = Promise.resolve();

  const wait = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
  const valueOf = (work, name) => new Map(work.values).get(name);
  const withWas = (work, was) => ({ ...work, values: [...new Map(work.values).set("was", was)] });

  // What no tab is looking after, oldest first. Pictures go last, since one may not get through for a long time.
  async function abandoned() {
    const keys = new Set(Kept.keys());
    const hear = ({ data }) => Array.isArray(data) && data.forEach((key) => keys.delete(key));
    Kept.tabs?.addEventListener("message", hear);
    Kept.tabs?.postMessage("?");
    await wait(ROLL_CALL);
    Kept.tabs?.removeEventListener("message", hear);
    for (const key of shown.keys()) if (!Kept.read(key)) hide(key);
    const left = [...keys].filter((key) => !Kept.held.has(key) && !shown.has(key));
    return left.map(Kept.read).filter((work) => work?.values).sort((a, b) => Boolean(a.file) - Boolean(b.file) || a.made - b.made);
  }

  async function bodyOf(work) {
    if (!work.file) return new URLSearchParams(work.values);
    const bytes = await Kept.files((store) => store.get(work.key));
    if (!bytes) return null;
    const body = new FormData();
    for (const [name, value] of work.values) body.append(name, typeof value === "string" ? value : new File([bytes], work.file));
    return body;
  }

  // Whether it is `done`, and if not, `why`. It is worth another try `later` if the server did not decide.
  async function post(work) {
    const body = await bodyOf(work);
    if (!body) return { why: "This device could not keep the picture. Choose it again." };
    try {
      const headers = { ...Kept.headers(), "Idempotency-Key": work.key };
      const response = await fetch(work.path, { method: "POST", headers, body, signal: AbortSignal.timeout(work.file ? 600e3 : 20e3) });
      const answer = new DOMParser().parseFromString(await response.text(), "text/html");
      return {
        done: response.ok,
        later: WORTH_RETRYING.includes(response.status),
        why: answer.querySelector("[role=alert]")?.textContent ?? "It needs more from you, so do it again on its page.",
        ...answer.querySelector("[data-saved], [data-theirs]")?.dataset,
      };
    } catch {
      return { later: true, why: "The server cannot be reached." };
    }
  }

  async function recover() {
    const works = await abandoned();
    const saved = new Map(); // a field's next save builds on its last
    for (const [place, { key }] of works.entries()) {
      const found = Kept.read(key); // again: another tab may have sent it, or the save that it builds on
      if (!found) continue;
      if (Kept.old(found)) {
        ask(found);
        continue;
      }
      const work = saved.has(found.field) ? withWas(found, saved.get(found.field)) : found;
      const outcome = await post(work);
      if (outcome.later) return setTimeout(Kept.recovery, 3000);
      const next = work.field && works.slice(place + 1).find((other) => other.field === work.field);
      if (next && outcome.done) {
        saved.set(work.field, outcome.saved);
        if (Kept.read(next.key)) ifStorage(() => (localStorage[next.key] = JSON.stringify(withWas(next, outcome.saved))));
      }
      if (outcome.done || next) Kept.drop(work.key);
      else report(work, outcome);
    }
  }

  // The cards that ask.

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children.filter(Boolean));
    return element;
  }

  function hide(key) {
    shown.get(key)?.remove();
    shown.delete(key);
  }

  function discard(work) {
    if (work.typed) ifStorage(() => sessionStorage.removeItem(work.typed));
    Kept.drop(work.key);
    hide(work.key);
  }

  async function send(work) {
    for (const button of shown.get(work.key).querySelectorAll("button")) button.disabled = true;
    const outcome = Kept.read(work.key) ? await post(work) : { done: true };
    if (outcome.done) discard(work);
    else report(work, outcome);
  }

  function show(work, words, choices) {
    const [title, href] = work.page;
    const text = work.field ? valueOf(work, "value") : work.text;
    const when = new Date(work.made).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const buttons = Object.entries(choices).map(([name, onclick]) => make("button", { className: "button", onclick }, name));
    const card = make("section", { id: work.key, className: "panel stack unsent" },
      make("h2", {}, `Unsent: ${work.file ?? work.label}`),
      make("p", { className: "quiet" }, `${when}, on `, make("a", { href }, title.replace(/ · Endtimes$/, ""))),
      text && make("textarea", { value: text, readOnly: true, ariaLabel: "What you wrote" }),
      ...words,
      make("div", { className: "row wrap" }, ...buttons));
    const earlier = shown.get(work.key) ?? [...shown.values()].at(-1);
    if (earlier) earlier.after(card);
    else document.getElementById("main").prepend(card);
    shown.get(work.key)?.remove();
    shown.set(work.key, card);
    if (!earlier && !Taps.typing()) card.scrollIntoView({ block: "center" });
  }

  function ask(work) {
    const risk = Date.now() - work.made < REMEMBERED ? "it counts once" : "it will count twice, so look in the log first";
    const question = work.lasts < 0 ? "You were still writing this. Send it as it is?" : `This got no answer then. Send it now? If it did arrive, ${risk}.`;
    Taps.redraw(() => show(work, [make("p", { role: "alert" }, question)], { "Send": () => send(work), "Discard": () => discard(work) }));
  }

  function report(work, { why, theirs, later }) {
    const words = [make("p", { className: "error", role: "alert" }, why)];
    let choices = { ...(later && { "Try again": () => send(work) }), "Discard": () => discard(work) };
    if (theirs !== undefined) {
      words.push(make("p", { className: "conflict" }, "It now says: ", make("q", {}, theirs)));
      choices = { "Keep mine": () => send(withWas(work, theirs)), "Use theirs": () => discard(work) };
    }
    Taps.redraw(() => show(work, words, choices));
  }

  return () => (running = running.then(recover, recover));
})())();
