// What every htmx request shares: its headers, trying again until it is answered, and the dialog.

const Requests = (() => {
  const dialog = document.getElementById("dialog");
  const trouble = document.getElementById("trouble");
  const realDice = document.getElementById("real-dice");
  // Writes with no answer yet, by what they say. Saying the same again reuses the key, so it happens once.
  const unanswered = new Map();
  let retrying;
  let leavingFor = null;
  let redirected = false;

  // Not randomUUID: a table's LAN is plain HTTP, which lacks it.
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  // Signing in again in another tab changes the cookie.
  const csrf = () => document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1] ?? document.body.dataset.csrf;

  htmx.on("htmx:confirm", (event) => {
    // A double tap is one roll. Plus and minus count every tap.
    if (event.detail.verb === "post" && event.target.matches("button.htmx-request:not([data-repeats]), form.htmx-request")) event.preventDefault();
  });

  htmx.on("htmx:configRequest", ({ detail }) => {
    const { elt, formData, headers } = detail;
    headers["X-CSRFToken"] = csrf();
    if (elt.dataset.path || headers["Idempotency-Key"]) return;
    if (realDice.checked && !dialog.contains(elt)) formData.set("real_dice", "on");
    if (detail.verb !== "post" || elt.type === "file") return;
    const says = "repeats" in elt.dataset ? newKey() : `${detail.path}?${new URLSearchParams(formData)}`;
    const same = [...unanswered].find(([, write]) => write.says === says);
    const key = (headers["Idempotency-Key"] = same?.[0] ?? newKey());
    if (!same) unanswered.set(key, { says, path: detail.path, values: formData, elt, tries: 0 });
  });

  // On the request itself: a live update may take its button off the page, and htmx's events with it.
  htmx.on("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
    xhr.addEventListener("readystatechange", () => xhr.readyState === XMLHttpRequest.DONE && answered(xhr, elt, requestConfig));
  });

  function answered(xhr, elt, { headers }) {
    redirected ||= Boolean(xhr.getResponseHeader("HX-Redirect"));
    const { status, responseText } = xhr;
    const key = headers["Idempotency-Key"];
    const write = unanswered.get(key);
    write?.elt.classList.toggle("unsent", lost(status));
    if (lost(status)) {
      if (write) retryAfter(Math.min(500 * ++write.tries, 4000));
      else if (!elt.matches("[data-path], .preview, [hx-trigger]")) warn("The server cannot be reached.", 4000);
    } else if (write) {
      unanswered.delete(key);
      if (status < 300) finish(write);
      retryAfter(0);
    }
    if (status === 201) Log.add(responseText, { own: true });
    if (elt.type === "file") elt.value = "";
    const waiting = [...unanswered.values()].some((each) => each.tries);
    if (write || (elt.dataset.path && status === 200)) warn(waiting && "Not sent yet. Trying again…");
    setTimeout(() => leavingFor && !busy() && location.assign(leavingFor), 20); // once the fields have heard too
  }

  const lost = (status) => [0, 502, 503, 504].includes(status);

  // Only the oldest, so that taps arrive in the order that they were made.
  function retryAfter(delay) {
    clearTimeout(retrying);
    retrying = setTimeout(() => {
      const [key, write] = [...unanswered].find(([, each]) => each.tries) ?? [];
      if (write) htmx.ajax("post", write.path, { values: write.values, headers: { "Idempotency-Key": key }, target: "#dialog-content" }).catch(() => {});
    }, delay);
  }

  function finish({ elt, values }) {
    if (dialog.contains(elt)) dialog.close();
    if ("reset" in elt.dataset) {
      // Whatever has been typed since stays.
      const typed = elt.elements.name?.value ?? "";
      elt.reset();
      if (typed) elt.elements.name.value = typed.replace(values.get("name"), "");
    }
    leavingFor = elt.dataset.then ?? leavingFor;
  }

  function warn(message, forHowLong) {
    trouble.hidden = !message;
    trouble.textContent = message || "";
    if (forHowLong) setTimeout(warn, forHowLong, "");
  }

  // A full disk or an expired sign-in must not take away what has been typed.
  htmx.on("htmx:beforeSwap", ({ detail }) => {
    const { xhr, target } = detail;
    if (!xhr.getResponseHeader("X-Problem") || lost(xhr.status)) return;
    const problem = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const form = dialog.open && dialog.querySelector("#dialog-content form");
    if (form) {
      detail.shouldSwap = false;
      dialog.querySelector("#problem")?.remove();
      const note = Object.assign(document.createElement("div"), { id: "problem", className: "stack error" });
      note.append(...problem.querySelectorAll("[role=alert], a"));
      form.append(note);
      note.scrollIntoView({ block: "nearest" });
    } else if (target.id !== "dialog-content" && (xhr.status >= 500 || [401, 429].includes(xhr.status))) {
      detail.shouldSwap = false;
      warn(problem.querySelector("[role=alert]").textContent, target.matches(".note") ? 0 : 6000);
    }
  });

  htmx.on("#dialog-content", "htmx:afterSwap", (event) => {
    if (event.target.id !== "dialog-content") return;
    if (!dialog.open) dialog.showModal();
    (dialog.querySelector("[aria-invalid], [autofocus]") ?? dialog.querySelector(".button.main"))?.focus({ preventScroll: true });
  });
  dialog.addEventListener("click", (event) => {
    const box = dialog.getBoundingClientRect();
    const outside = event.clientX < box.left || event.clientX > box.right || event.clientY < box.top || event.clientY > box.bottom;
    if (event.target === dialog && outside) dialog.close();
  });

  // Following a link waits for the last save, which leaving the field has only just begun.
  const busy = () => unanswered.size > 0 || Fields.unsaved().length > 0;
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([target])");
    if (link && document.querySelector(".htmx-request")) {
      event.preventDefault();
      leavingFor = link.href;
      setTimeout(() => (leavingFor = null), 3000);
    }
  });
  addEventListener("beforeunload", (event) => busy() && event.preventDefault());

  return { busy, lost, leaving: () => redirected || Boolean(leavingFor) };
})();
