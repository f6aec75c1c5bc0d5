// Finding a skill, and marking the latest SAN roll on the grid.

(() => {
  const find = document.getElementById("find-skill");
  if (!find) return;

  function filter() {
    const wanted = find.value.trim().toLowerCase();
    for (const row of document.querySelectorAll(".skills li, .traits li")) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  }

  // Read from the log, so the grid can show no roll that this viewer may not see.
  function markLastRoll() {
    const character = document.getElementById("mind")?.dataset.character;
    const line = document.querySelector(`#log .event:not(.undone) [data-san-roll^="${character} "]`);
    document.querySelector(".rolls .last")?.classList.remove("last");
    if (line) document.querySelector(".rolls")?.children[line.dataset.sanRoll.split(" ")[1] - 1].classList.add("last");
  }

  find.addEventListener("input", filter);
  find.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && find.value.trim()) document.querySelector(":is(.skills:not(.pairs), .traits) li:not([hidden]) :is(button, input)")?.click();
  });
  // A pool needs a second trait, so the rest come back.
  document.getElementById("mortal")?.addEventListener("change", ({ target }) => {
    if (target === find) return;
    find.value = "";
    filter();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea")) return;
    event.preventDefault();
    find.select();
  });
  document.addEventListener("live:updated", () => {
    if (find.value) filter();
    markLastRoll();
  });
  markLastRoll();
})();
