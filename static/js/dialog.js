// The page's one dialog, which shows whatever needs an answer.

const Dialog = (() => {
  const dialog = document.getElementById("dialog");
  const content = document.getElementById("dialog-content");
  let opener; // the page control that opened it
  let openedAt;

  // A form that is drawn again keeps its open parts, and the field that is being typed in.
  function show(html, from) {
    const again = content.contains(from);
    const unfolded = again ? [...content.querySelectorAll("details")].map((part) => part.open) : [];
    const typingIn = again && Taps.typing() && document.activeElement.name;
    if (!again) opener = from;
    htmx.swap(content, html, { swapStyle: "innerHTML" });
    content.querySelectorAll("details").forEach((part, place) => (part.open ||= unfolded[place]));
    Typed.restore(again && dialog.open);
    if (!dialog.open) {
      dialog.showModal();
      openedAt = performance.now();
    }
    if (!again) place(from);
    const resumed = typingIn && content.querySelector(`input[name="${typingIn}"]:not([type=hidden])`);
    const first = (selector) => content.querySelector(selector);
    (first("[aria-invalid]") || resumed || first("[autofocus]") || first(".button.main"))?.focus({ preventScroll: true });
    if (resumed === document.activeElement) getSelection().modify("move", "forward", "lineboundary");
  }

  // Content that is marked `data-in-place` opens under the words that were tapped, as far as there is room.
  function place(from) {
    const words = from.getBoundingClientRect();
    const top = words.bottom + dialog.offsetHeight + 16 < innerHeight ? words.bottom + 8 : words.top - dialog.offsetHeight - 8;
    dialog.style.setProperty("--top", `${Math.max(8, top)}px`);
    dialog.style.setProperty("--left", `${Math.max(8, Math.min(words.left - 20, innerWidth - dialog.offsetWidth - 24))}px`);
  }

  // Show an error under the form, keeping what was typed.
  function note(...words) {
    dialog.querySelector("#problem")?.remove();
    const box = Object.assign(document.createElement("div"), { id: "problem", className: "stack error" });
    box.append(...words);
    (content.querySelector("form") ?? content).append(box);
    box.scrollIntoView({ block: "nearest" });
  }

  dialog.addEventListener("click", (event) => {
    const box = dialog.getBoundingClientRect();
    const outside = event.x < box.left || event.x > box.right || event.y < box.top || event.y > box.bottom;
    if (event.target === dialog && outside && event.timeStamp - openedAt > Taps.NOTICE) dialog.close();
  });
  // Block typing in a submitted form: the response would overwrite it.
  dialog.addEventListener("beforeinput", (event) => event.target.closest("[data-unsent]") && event.preventDefault());
  // What follows the form must not shrink: the form would move, and the next tap be ignored.
  dialog.addEventListener("input", () => content.querySelectorAll("#says, .preview").forEach((part) => (part.style.minHeight = `${part.offsetHeight}px`)));

  return {
    content,
    show,
    note,
    close: () => dialog.close(),
    isOpen: () => dialog.open,
    holds: (element) => content.contains(element),
    origin: (element) => (content.contains(element) ? opener : element),
  };
})();
