// This device's own switches, and the tabs of a phone.

for (const box of document.querySelectorAll("[data-remember]")) {
  box.checked = localStorage[box.id] === "true";
  box.addEventListener("change", () => (localStorage[box.id] = box.checked));
}
document.querySelector(".tabs")?.addEventListener("change", () => scrollTo(0, 0));

document.querySelector("[data-print]")?.addEventListener("click", () => print());
// A plain form that may take a while shows that it is working.
document.querySelector("form:not([hx-post]):has(> .working)")?.addEventListener("submit", ({ target }) => target.classList.add("sent"));

// Files that are dropped on the import box go into its file field.
for (const box of document.querySelectorAll("[data-drop]")) {
  const field = box.querySelector('[type="file"]');
  for (const name of ["dragover", "dragleave", "drop"]) {
    box.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      box.classList.toggle("over", name === "dragover");
      if (name !== "drop") return;
      field.files = event.dataTransfer.files;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}
