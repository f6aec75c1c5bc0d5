// On every page: guards against storage that fails, double taps, and taps on what just moved.

// Storage may be full or forbidden, and the page works without it.
function ifStorage(use) {
  try {
    return use();
  } catch {}
}

// What a device remembers. Where it cannot, the page does, while it is open.
const Stored = {
  spare: {},
  get: (key) => Stored.spare[key] ?? ifStorage(() => localStorage[key]),
  set(key, value) {
    Stored.spare[key] = String(value);
    ifStorage(() => ((localStorage[key] = value), delete Stored.spare[key]));
  },
};

const Taps = (() => {
  const DOUBLE = 500; // ms: a second tap this soon is part of the first
  const NEAR = 16; // px
  const NOTICE = 400; // ms that it takes to see that something else is now under one's finger
  const LONGEST_PRESS = 1500; // a long-press menu can swallow pointerup
  const CONTROLS = "button, a, summary, input, select";
  const MEANING = ["hx-post", "hx-get", "hx-vals", "href", "name", "value", "data-path", "data-with"];
  const TYPING = "textarea, input:not([type]), [type=text], [type=number], [type=search], [type=password], [type=datetime-local]";
  const on = (name, listener) => addEventListener(name, listener, true);

  // A double tap, by finger, mouse or key.

  let last = {};
  let second = false;
  const soon = (event) => event.timeStamp - last.at < DOUBLE;
  const counts = (control) => control === last.control && control?.matches("[data-repeats]");

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  on("pointerdown", (event) => {
    const { clientX: x, clientY: y, target } = event;
    const control = target.closest("label") ?? target.closest(CONTROLS);
    const samePlace = Math.hypot(x - last.x, y - last.y) < NEAR || (control && control === last.control);
    // Allow double taps on plain text: they select a word.
    second = soon(event) && last.clicked && samePlace && (control || last.control) && !counts(control);
    if (!second) last = { at: event.timeStamp, x, y, control };
  });
  // A second tap must not take the focus from a form that the first has opened.
  on("mousedown", (event) => second && !event.target.matches(TYPING) && event.preventDefault());
  on("click", (event) => {
    last.clicked = true;
    if (second && event.detail) swallow(event);
  });
  on("keydown", (event) => {
    const { key, target, repeat } = event;
    const presses = key === "Enter" ? !target.matches("textarea") : key === " " && target.matches("button, summary, [type=checkbox]");
    if (presses && (repeat || (soon(event) && last.key === key)) && !counts(target)) swallow(event);
    else last = { at: event.timeStamp, key, control: presses ? target : undefined };
  });
  on("input", ({ target }) => target.matches(TYPING) && (last = {}));

  // Block resubmitting a plain form, but only for 10 s: after a download the page is still here.
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !form.matches("[method=post]")) return;
    if (form.matches(".sent")) return event.preventDefault();
    form.classList.add("sent");
    setTimeout(() => form.classList.remove("sent"), 10000);
  });
  on("pageshow", () => document.querySelectorAll("form.sent").forEach((form) => form.classList.remove("sent")));

  // Briefly ignore taps on a control that took another's place.

  const waking = new WeakMap();
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 8 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 8;
  const meaning = (control) => MEANING.map((name) => (name === "value" && control.matches(TYPING) ? "" : control.getAttribute(name))).join();
  let before = null;

  function deafen(control) {
    const target = control.closest("label") ?? control;
    target.toggleAttribute("data-deaf", true);
    clearTimeout(waking.get(target));
    waking.set(target, setTimeout(() => target.removeAttribute("data-deaf"), NOTICE));
  }

  function inSight() {
    const found = [];
    for (const control of (document.querySelector("dialog[open]") ?? document).querySelectorAll(CONTROLS)) {
      if (control.checkVisibility?.() === false) continue; // measuring what is folded away would lay it out
      const box = control.getBoundingClientRect();
      if (box.width && box.bottom > 0 && box.top < innerHeight) found.push({ control, box, means: meaning(control) });
    }
    return found;
  }

  function compare() {
    for (const { control, box, means } of inSight()) {
      const there = before.filter((old) => overlap(old.box, box));
      const stayed = there.some((old) => old.means === means && Math.hypot(old.box.x - box.x, old.box.y - box.y) < 8);
      if (!stayed && there.some((old) => old.means !== means)) deafen(control);
    }
    before = null;
  }

  // The first tap may have been on the page before this one.
  on("pagehide", () => ifStorage(() => (sessionStorage.tap = JSON.stringify({ x: last.x, y: last.y, until: performance.timeOrigin + last.at + DOUBLE }))));
  const earlier = ifStorage(() => JSON.parse(sessionStorage.tap)) ?? {};
  if (earlier.x && earlier.until > Date.now()) {
    const control = document.elementFromPoint(earlier.x, earlier.y)?.closest(`label, ${CONTROLS}`);
    if (control) deafen(control);
  }

  // No redraws while a finger is down.

  const held = [];
  let pressed = false;
  let timer;

  function releaseIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      pressed = false;
      held.splice(0).forEach(redraw);
    }, delay);
  }

  on("pointerdown", () => {
    pressed = true;
    releaseIn(LONGEST_PRESS);
  });
  on("pointerup", () => releaseIn(100)); // wait for the click
  on("pointercancel", () => releaseIn(0));
  on("click", () => releaseIn(0));

  // Route all asynchronous DOM changes through here.
  function redraw(change) {
    if (pressed) return held.push(change);
    if (!before) {
      before = inSight();
      requestAnimationFrame(() => setTimeout(compare)); // after the paint, so as not to delay it
    }
    change();
  }

  // On a home screen the browser has no Back of its own.
  document.querySelector(".go-back")?.addEventListener("click", () => history.back());

  return { redraw, typing: () => document.activeElement.matches(TYPING), NOTICE };
})();
