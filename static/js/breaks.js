// Opens a break's screen, once, when the player is free. live.js fetches this module when there may be one.
// endtimes/web/character/breaks.py explains the glances.

const page = document.getElementById("waiting").dataset;
const PAUSE = 15000; // ms without a key, after which a field is no longer being typed in
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const onShow = () => Dialog.isOpen() && document.getElementById("break");
const seen = () => Stored.get(page.seen) ?? "{}";
let newest = 0;
let typedAt;

addEventListener("input", () => (typedAt = Date.now()), true);

// The screen at this address, or null if there is none.
async function fetched(address) {
  for (;;) {
    const response = await fetch(address).catch(() => null);
    if (response?.status === 200 && !response.redirected) {
      return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("break");
    }
    if (response && response.status < 429) return null;
    await sleep(2000);
  }
}

// Load the styles first, so that the screen never shows without them.
function styled(screen) {
  const link = document.importNode(screen.querySelector("link"));
  if ([...document.styleSheets].some((sheet) => sheet.href === link.href && sheet.ownerNode.parentNode === document.head)) return;
  return new Promise((done) => document.head.append(Object.assign(link, { onload: done, onerror: done })));
}

function isBusy(screen, since) {
  // After Enter has made the player's own roll, the caret is still in its field.
  const lastKey = "ownRoll" in screen.dataset && !(typedAt > since) ? 0 : Math.max(since, typedAt ?? 0);
  const typing = Taps.typing() && Date.now() - lastKey < PAUSE;
  return document.hidden || typing || Dialog.isOpen() || Outbox.busy() || document.querySelector(".htmx-request");
}

function remember(screen) {
  const { key, glance } = screen.dataset;
  Stored.set(page.seen, JSON.stringify({ ...JSON.parse(seen()), [key]: JSON.parse(glance) }));
}

// An open screen follows an overrule or new words, and goes with an undo.
async function refresh(isCurrent) {
  const screen = await fetched(onShow().dataset.from);
  if (!isCurrent() || !onShow()) return;
  if (!screen) return Dialog.close();
  remember(screen);
  if (screen.textContent !== onShow().textContent) Taps.redraw(() => onShow() && Dialog.show(screen.outerHTML, onShow()));
}

export async function follow(glances) {
  const run = ++newest;
  const isCurrent = () => run === newest;
  if (onShow()) await refresh(isCurrent);
  while (isCurrent()) {
    const [before, since] = [seen(), Date.now()];
    const screen = await fetched(`${page.breaks}?${new URLSearchParams({ seen: before })}`);
    if (!screen) return isCurrent() && Stored.set(page.seen, glances);
    await styled(screen);
    // Another tab may show it meanwhile.
    const isDue = () => isCurrent() && seen() === before;
    while (isDue()) {
      Taps.redraw(() => {
        if (!isDue() || isBusy(screen, since)) return;
        remember(screen);
        Dialog.show(screen.outerHTML, document.body);
      });
      await sleep(250);
    }
  }
}
