// The log, and the toast that shows its newest entry. Entries come from the socket and from a request's own answer.

const Log = (() => {
  const list = document.getElementById("log");
  const toast = document.getElementById("latest");
  const LONGEST = 200;
  const SHOWN_FOR = 9000;
  const READ_FOR = 5000;
  const quiet = document.body.matches('[class^="make-"]'); // there a toast would only cover the result
  let announced = Number(document.body.dataset.seq);
  let reading = 0; // until this time, others' results do not replace one's own toast
  let timer, waiting;
  const opened = new Set();

  function add(html, { own = false } = {}) {
    const template = document.createElement("template");
    template.innerHTML = html.trim();
    const entry = template.content.firstElementChild;
    const seq = Number(entry.dataset.seq);
    const known = list.querySelector(`#${entry.id}`);
    const isNews = seq > announced;
    const handout = entry.querySelector("[data-handout]")?.dataset.handout;
    if (isNews && (own || handout || "news" in entry.dataset) && !quiet) {
      const [copy, mine] = [entry.cloneNode(true), "mine" in entry.dataset];
      clearTimeout(waiting);
      if (mine) reading = Date.now() + READ_FOR;
      if (mine || own || handout || Date.now() > reading) announce(copy, seq);
      else waiting = setTimeout(Taps.redraw, reading - Date.now(), () => announce(copy, seq));
    } else if (!known && "revealed" in entry.dataset) announce(entry.cloneNode(true), announced);
    else if (toast.dataset.shows === entry.id && known?.className !== entry.className) toast.replaceChildren();

    if (handout && !known && (isNews || seq > LOADED_AT)) openOnce(handout, entry.id);

    // Consecutive saves share one log line: the latest.
    if (entry.dataset.folds && !known && !entry.matches(".undone")) list.querySelector(`.event[data-seq="${entry.dataset.folds}"]`)?.remove();

    if (entry.hidden) known?.remove();
    else if (known) own || Live.morph(known, entry);
    else if (!("unlogged" in entry.dataset || "old" in list.dataset)) {
      list.insertBefore(entry, [...list.children].find((other) => other.dataset.seq < seq) ?? null);
      htmx.process(entry);
      if (isNews) land(entry);
      list.children[LONGEST]?.remove();
    }
    const shown = Dialog.content.querySelector("[data-shown]")?.dataset.shown;
    if (shown && (entry.id === `event-${shown}` || (isNews && entry.querySelector("[data-takes-down]"))) && isDown(`event-${shown}`)) Dialog.close();
    if (own) list.closest(".table-log")?.scrollTo(0, 0); // show the newest entries, even after correcting an old one
    document.dispatchEvent(new Event("live:updated"));
  }

  // What was shared or shown has been undone or taken down since.
  function isDown(id) {
    const entry = list.querySelector(`#${id}`);
    const later = (mark) => Number(mark.dataset.takesDown) > entry.dataset.seq;
    return entry?.matches(".undone") || (entry?.querySelector("button[data-handout]") && [...list.querySelectorAll("[data-takes-down]")].some(later));
  }

  const openOnce = (address, id) => opened.has(id) || (opened.add(id), openWhenFree(address, id));

  // A handout opens by itself, but not over something that is being filled in.
  function openWhenFree(address, id) {
    if (isDown(id)) return;
    const occupied = Dialog.isOpen() && !Dialog.content.querySelector("[data-shown]:not([data-stays])");
    if (Outbox.busy() || occupied || Taps.typing() || document.querySelector(".htmx-request")) setTimeout(openWhenFree, 500, address, id);
    else htmx.ajax("get", address, Dialog.content).catch(() => setTimeout(openWhenFree, 2000, address, id));
  }

  // A die shows its number from the first frame, so nobody waits for it.
  function land(entry) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const transform = ["translate(-12px, -14px) rotate(-70deg) scale(1.3)", "translateY(2px) rotate(10deg)", "translateY(-3px) rotate(-4deg)", "none"];
    for (const die of entry.querySelectorAll(".die, .faces span")) die.animate({ transform }, { duration: 400, easing: "ease-out" });
  }

  function announce(entry, seq) {
    announced = seq;
    toast.dataset.shows = entry.id;
    entry.removeAttribute("id");
    entry.querySelector("details")?.removeAttribute("open");
    toast.replaceChildren(entry);
    htmx.process(entry);
    land(entry);
    clearTimeout(timer);
    timer = setTimeout(Taps.redraw, SHOWN_FOR, () => toast.querySelector("[open]") || toast.replaceChildren());
  }

  toast.addEventListener("click", ({ target }) => target.closest("button, a, summary") || toast.replaceChildren());

  document.addEventListener("keydown", ({ key }) => key === "Escape" && toast.replaceChildren());

  // Beside a page, a game time heads its run of lines.
  function markTimes() {
    for (const when of document.querySelectorAll(".table-log .when")) {
      const above = when.parentNode.previousElementSibling?.firstElementChild;
      when.classList.toggle("heads", when.textContent !== above?.textContent);
    }
  }

  markTimes();
  document.addEventListener("live:updated", markTimes);

  function clear() {
    if (!("old" in list.dataset)) list.replaceChildren();
    announced = 0;
    opened.clear();
  }

  return { add, clear, openOnce };
})();
