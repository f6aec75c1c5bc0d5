// A request, a turn or a note makes itself noticed while the tab is in the background.
// The server marks each with `data-alert`, its words, and `data-key`, which tells one from the next.

const { title } = document;
const sound = document.getElementById("alert-sound");
const marks = () => [...document.querySelectorAll(":is(#waiting, #waiting *, #log *)[data-alert]")];
const away = () => document.hidden || !document.hasFocus();
const cameSince = (mark) => mark.closest(".event")?.dataset.seq > LOADED_AT;
const known = new Set(marks().flatMap((mark) => (cameSince(mark) ? [] : mark.dataset.key)));
const unseen = new Set();
let audio, rest;

sound.checked = Stored.get("silent") !== "true";
sound.addEventListener("change", () => {
  Stored.set("silent", !sound.checked);
  chime();
});
addEventListener("storage", () => (sound.checked = Stored.get("silent") !== "true"));

// It rests between chimes, to spare the battery.
async function wake() {
  audio ??= new AudioContext();
  await audio.resume();
  clearTimeout(rest);
  rest = setTimeout(() => audio.suspend(), 1000);
}

// Browsers allow sound only once it has been started by a tap or a key.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => sound.checked && !rest && wake(), true);

async function chime() {
  if (!sound.checked) return;
  navigator.vibrate?.([120, 80, 120]); // Safari and Firefox have none
  const asked = Date.now();
  await wake();
  if (Date.now() - asked > 3000) return; // it had to wait for a tap, so they are back
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.setValueAtTime(660, now).setValueAtTime(880, now + 0.15);
  volume.gain.setValueAtTime(0.2, now).exponentialRampToValueAtTime(0.001, now + 0.7);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.7);
}

function look() {
  const present = marks().map((mark) => mark.dataset);
  const fresh = present.filter(({ key }) => !known.has(key));
  known.clear();
  for (const { key } of present) known.add(key);
  for (const { key } of fresh) unseen.add(key);
  if (!away()) unseen.clear();
  else if (fresh.length) chime();
  const waiting = present.filter(({ key }) => unseen.has(key));
  document.title = waiting.length ? `(${waiting.length}) ${waiting[0].alert} · ${title}` : title;
}

// Open the notes that this device has missed. A new device gets only the latest.
const lastRead = `note-read ${Kept.prefix}${document.body.dataset.socket.split("?")[0]}`;
function catchUp() {
  const { notes } = Live;
  if (!notes) return;
  Live.notes = null;
  if (!Stored.get(lastRead)) Stored.set(lastRead, notes.at(-2)?.passed ?? 0);
  for (const { id, address, passed } of notes) if (passed > Stored.get(lastRead)) Log.openOnce(address, `event-${id}`);
}

// In a hidden tab, which a phone may discard, it is not read yet.
function markRead() {
  const note = !document.hidden && Dialog.content.querySelector("[data-passed]");
  if (note) Stored.set(lastRead, Math.max(Stored.get(lastRead) ?? 0, note.dataset.passed));
}

for (const change of ["htmx:afterSwap", "visibilitychange"]) document.addEventListener(change, markRead);
document.addEventListener("live:updated", catchUp);
catchUp();

// A page may load in the background, with something waiting already.
for (const mark of marks()) if (document.hidden && mark.closest("#waiting")) unseen.add(mark.dataset.key);
for (const change of ["live:updated", "visibilitychange"]) document.addEventListener(change, look);
addEventListener("focus", look);
look();
