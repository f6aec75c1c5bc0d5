// In an entry's text, `[[` offers names. Tap one, or choose with the arrow keys and Enter.

(() => {
  const OPENED = /\[\[([^[\]|\n]{0,100})$/;
  const text = () => document.getElementById("f-text");
  const list = Object.assign(document.createElement("div"), { className: "link-names", role: "group", ariaLabel: "Names to link to" });
  const typed = () => OPENED.exec(text().value.slice(0, text().selectionStart))?.[1];
  let asking;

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
      const answer = await fetch(`${document.getElementById("editor").dataset.names}?${new URLSearchParams({ q })}`, { signal: asking.signal });
      const { names } = await answer.json();
      list.replaceChildren(...names.map((name) => Object.assign(document.createElement("button"), { className: "button", textContent: name })));
      list.firstChild?.classList.add("main");
      text().after(list);
      list.scrollIntoView({ block: "nearest" });
    } catch {
      // A later key has taken its place, or the server is away. The name can still be typed out.
    }
  }

  function choose(name) {
    const [input, begun] = [text(), typed()];
    close();
    if (begun === undefined) return;
    const caret = input.selectionStart;
    input.setRangeText(`${name}]]`, caret - begun.length, input.value.startsWith("]]", caret) ? caret + 2 : caret, "end");
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", ({ target }) => target === text() && offer());
  document.addEventListener("focusout", ({ relatedTarget }) => list.contains(relatedTarget) || close());
  document.addEventListener("keydown", (event) => {
    const current = list.isConnected && event.target === text() && !event.isComposing && list.querySelector(".main");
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
