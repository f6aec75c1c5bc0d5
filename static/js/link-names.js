// In a Markdown field, `[[` offers names. Tap one, or choose with the arrow keys and Enter. writing.js loads this.

(() => {
  const OPENED = /\[\[([^[\]|\n]{0,100})$/;
  const list = Object.assign(document.createElement("div"), { className: "link-names", role: "group", ariaLabel: "Names to link to" });
  const typed = () => OPENED.exec(field.value.slice(0, field.selectionStart))?.[1];
  let asking, field;

  function close() {
    asking?.abort();
    list.remove();
  }

  async function offer() {
    const q = typed();
    if (q === undefined) return close();
    asking?.abort();
    asking = new AbortController();
    try {
      const answer = await fetch(`${field.closest("[data-names]").dataset.names}?${new URLSearchParams({ q })}`, { signal: asking.signal });
      const { names } = await answer.json();
      list.replaceChildren(...names.map((name) => Object.assign(document.createElement("button"), { className: "button", textContent: name })));
      list.firstChild?.classList.add("main");
      field.after(list);
      list.scrollIntoView({ block: "nearest" });
    } catch {
      // A later key has taken its place, or the server is away. The name can still be typed out.
    }
  }

  function choose(name) {
    const begun = typed();
    close();
    if (begun === undefined) return;
    const caret = field.selectionStart;
    field.setRangeText(`${name}]]`, caret - begun.length, field.value.startsWith("]]", caret) ? caret + 2 : caret, "end");
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function follow(target) {
    if (!target.matches("[data-names] textarea:focus")) return;
    field = target;
    offer();
  }

  follow(document.activeElement); // typing may have begun while this was loading
  document.addEventListener("input", ({ target }) => follow(target));
  document.addEventListener("focusout", ({ relatedTarget }) => list.contains(relatedTarget) || close());
  document.addEventListener("keydown", (event) => {
    const current = list.isConnected && event.target === field && !event.isComposing && list.querySelector(".main");
    if (!current) return;
    const next = { ArrowDown: current.nextSibling ?? list.firstChild, ArrowUp: current.previousSibling ?? list.lastChild }[event.key];
    if (next) {
      current.classList.remove("main");
      next.classList.add("main");
    } else if (event.key === "Escape") close();
    else if (event.key === "Enter" && typed() !== undefined) choose(current.textContent);
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keep the caret, and a phone's keyboard
  list.addEventListener("click", ({ target }) => target.matches("button") && choose(target.textContent));
})();
