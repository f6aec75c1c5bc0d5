// Checkboxes kept in localStorage, and the phone tabs.

for (const box of document.querySelectorAll("[data-remember]")) {
  box.checked = localStorage[box.id] === "true";
  box.addEventListener("change", () => (localStorage[box.id] = box.checked));
}
document.querySelector(".tabs")?.addEventListener("change", () => scrollTo(0, 0));

document.querySelector("[data-print]")?.addEventListener("click", () => print());
