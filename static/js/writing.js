// Editing a text where it stands. Its field saves as any other does: see fields.js.

(() => {
  const fieldOf = (element) => element.closest(".written").querySelector("textarea");

  function begin(field) {
    // The caret goes after the words that were tapped, if the source has them as they read.
    const { anchorNode, anchorOffset } = getSelection();
    const words = anchorNode?.data?.slice(0, anchorOffset).slice(-40) ?? "";
    const found = words ? field.value.indexOf(words) : -1;
    field.closest("details").open = true;
    field.selectionStart = field.selectionEnd = found < 0 ? field.value.length : found + words.length;
    field.focus();
  }

  function tick(box) {
    const field = fieldOf(box);
    const lines = field.value.split("\n");
    const { line } = box.dataset;
    lines[line] = lines[line]?.replace(/\[[ xX]\]/, box.checked ? "[x]" : "[ ]");
    field.value = lines.join("\n");
    for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (!target.closest(".written") || document.body.dataset.as) return;
    if (target.matches("[data-line]")) return tick(target);
    if (target.closest(".written > :not([open]) > summary")) event.preventDefault();
    else if (!target.closest(".as-read") || target.closest("a, button, label") || !getSelection().isCollapsed) return;
    begin(fieldOf(target));
  });

  document.addEventListener("focusout", ({ target, relatedTarget }) => {
    const editor = target.closest(".written > details");
    if (!editor || editor.contains(relatedTarget) || !document.hasFocus() || editor.querySelector(".error")) return;
    Taps.redraw(() => (editor.open = editor.contains(document.activeElement) && document.activeElement.matches("textarea")));
  });

  // A save may be refused after its field has closed.
  new MutationObserver(() => {
    for (const error of document.querySelectorAll(".written > details:not([open]) .error")) error.closest("details").open = true;
  }).observe(document.querySelector(".frame"), { childList: true, subtree: true });

  // The names that `[[` offers are not needed until then. If the link is down, the next focus tries again.
  document.addEventListener("focusin", ({ target }) => {
    const src = target.closest("[data-names]")?.dataset.script;
    if (!src || document.getElementById("link-names")) return;
    const script = Object.assign(document.createElement("script"), { id: "link-names", src, onerror: () => script.remove() });
    document.head.append(script);
  });
})();
