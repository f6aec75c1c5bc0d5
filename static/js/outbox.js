// Queues every write and retries it until the server answers. An idempotency key stops a retry applying twice.

const Outbox = (() => {
  const trouble = document.getElementById("trouble");
  const uploading = document.getElementById("uploading");
  const queue = [];
  let passing; // timer that hides a temporary warning

  // Signing in again in another tab changes the cookie.
  const csrf = () => document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1] ?? document.body.dataset.csrf;
  const lost = (status) => [0, 502, 503, 504].includes(status);
  const fileIn = (values) => [...values.values()].find((value) => value instanceof File);
  const complaint = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html").querySelector("[role=alert]")?.textContent;

  // A write has a `path`, `values()` and `answered(xhr)`. It hears of each failed try through `delayed(why)`.
  // A `precious` one (typed text or a file) is also retried after an expired sign-in or a full disk.
  function add(write) {
    if (document.body.dataset.as) return;
    // Not randomUUID: a table's LAN is plain HTTP, which lacks it.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    queue.push({ patience: htmx.config.timeout, ...write, key, file: fileIn(write.values()), tries: 0 });
    advance();
  }

  // Send writes one at a time, in order. An upload blocks only later writes to the same path.
  function advance() {
    for (const [place, write] of queue.entries()) {
      if (!write.tries && queue.slice(0, place).every((earlier) => earlier.file && earlier.path !== write.path)) send(write);
    }
    uploading.hidden = !queue.some((write) => write.file);
  }

  function message(write) {
    return {
      headers: { "HX-Request": "true", "X-CSRFToken": csrf(), "Idempotency-Key": write.key },
      body: write.file ? write.values() : new URLSearchParams(write.values()),
    };
  }

  function send(write) {
    const xhr = new XMLHttpRequest();
    const { headers, body } = message(write);
    let silence;
    clearTimeout(write.retry);
    write.retry = null;
    function stillGoing() {
      clearTimeout(silence);
      silence = setTimeout(() => {
        write.patience *= 2; // the link may only be very slow
        xhr.abort();
      }, write.patience);
    }
    xhr.upload.onprogress = ({ loaded, total }) => {
      stillGoing();
      if (write.file) showProgress(write.file, loaded / total);
    };
    xhr.onloadend = () => {
      clearTimeout(silence);
      Taps.redraw(() => settle(write, xhr));
    };
    xhr.open("POST", write.path);
    for (const header of Object.entries(headers)) xhr.setRequestHeader(...header);
    xhr.send(body);
    write.tries++;
    stillGoing();
    if (write.file) showProgress(write.file, 0);
  }

  addEventListener("online", () => queue.filter((write) => write.retry).forEach(send));

  function showProgress(file, share) {
    uploading.querySelector("span").textContent = `Sending ${file.name}`;
    uploading.querySelector("progress").value = share;
  }

  function settle(write, xhr) {
    const { status } = xhr;
    if (lost(status) || status === 429 || (write.precious && [401, 507].includes(status))) {
      write.why = (xhr.getResponseHeader("X-Problem") && complaint(xhr)) || "Trying again…";
      write.delayed(write.why);
      write.retry = setTimeout(send, Math.min(500 * write.tries, 3000), write);
      return showTrouble();
    }
    queue.splice(queue.indexOf(write), 1);
    showTrouble();
    write.answered(xhr);
    advance();
    document.dispatchEvent(new CustomEvent("outbox:answered", { detail: { refused: status >= 400 } }));
  }

  function showTrouble() {
    const stuck = queue.find((write) => write.why);
    if (stuck || !passing) show(stuck ? `Not sent yet. ${stuck.why}` : "");
  }

  function show(words) {
    trouble.hidden = !words;
    if (trouble.textContent !== words) trouble.textContent = words;
  }

  function warn(words) {
    show(words);
    clearTimeout(passing);
    passing = setTimeout(() => {
      passing = null;
      showTrouble();
    }, 5000);
  }

  // Last try, with keepalive: iOS Safari closes pages without asking.
  function abandon() {
    for (const write of queue) if (!write.file) fetch(write.path, { method: "POST", keepalive: true, ...message(write) }).catch(() => {});
  }

  return { add, abandon, warn, csrf, lost, complaint, fileIn, busy: () => queue.length > 0 };
})();
