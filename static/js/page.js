// Alerts, checkboxes kept in localStorage, and the phone tabs.

const LOADED_AT = Number(document.body.dataset.seq);
const { alerts } = document.body.dataset; // loaded late, since the page works without them
if (alerts) addEventListener("load", () => import(alerts).catch(console.warn));

for (const box of document.querySelectorAll("[data-remember]")) {
  box.checked = Stored.get(box.id) === "true";
  box.addEventListener("change", () => Stored.set(box.id, box.checked));
}
for (const tab of document.querySelectorAll(".tabs input")) {
  tab.checked ||= location.hash === `#tab-${tab.value}`;
  tab.addEventListener("change", () => scrollTo(0, 0));
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());
