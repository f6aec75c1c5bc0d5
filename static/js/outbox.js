// Queues every write and retries it until the server answers. An idempotency key stops a retry applying twice.

const Outbox = (() => {
  const trouble = document.getElementById("trouble");
  const uploading = document.getElementById("uploading");
  const queue = [];
  let passing; // timer that hides a temporary warning

  const lost = (status) => [0, 502, 503, 504].includes(status);
  const fileIn = (values) => [...values.values()].find((value) => value instanceof File);
  const complaint = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html").querySelector("[role=alert]")?.textContent;

  // A write has a `path`, `values()` and `answered(xhr)`. It hears of each failed try through `delayed(why)`.
  // A `precious` one (typed text or a file) is also retried after an expired sign-in or a full disk.
  // `about` describes it for unsent.js, and it is `withdrawn()` if that takes it over.
  function add(write) {
    if (document.body.dataset.as) return;
    const [key, file] = [Kept.newKey(), fileIn(write.values())];
    queue.push({ patience: htmx.config.timeout, ...write, work: { ...write.about, key, path: write.path, file: file?.name }, file, tries: 0 });
    // As bytes: Safari's private windows cannot store a File.
    if (file && write.about) file.arrayBuffer().then((bytes) => Kept.files((store) => (Kept.held.get(key) ? store.put(bytes, key) : store.get(key))));
    advance();
  }

  // Send writes one at a time, in order. An upload blocks only later writes to the same path.
  function advance() {
    for (const write of queue) {
      if (write.tries || Kept.settled(write.work.key)) continue;
      write.body = write.values();
      if (write.about) Kept.keep(Object.assign(write.work, { values: [...write.body] }));
    }
    for (const write of [...queue]) {
      const place = queue.indexOf(write);
      if (place >= 0 && !write.tries && queue.slice(0, place).every((earlier) => earlier.file && earlier.path !== write.path)) send(write);
    }
    uploading.hidden = !queue.some((write) => write.file);
  }

  function message(write) {
    return {
      headers: { ...Kept.headers(), "Idempotency-Key": write.work.key },
      body: write.file ? write.body : new URLSearchParams(write.body),
    };
  }

  const overtaken = ({ work }) => Kept.settled(work.key) || Kept.old(work);

  // With no `xhr`, it is withdrawn.
  function finish(write, xhr) {
    if (xhr || Kept.settled(write.work.key)) Kept.drop(write.work.key);
    else Kept.giveUp(write.work);
    queue.splice(queue.indexOf(write), 1);
    showTrouble();
    if (xhr) write.answered(xhr);
    else write.withdrawn();
    advance();
    document.dispatchEvent(new CustomEvent("outbox:answered", { detail: { refused: xhr?.status >= 400 } }));
  }

  function send(write) {
    if (!queue.includes(write)) return;
    if (overtaken(write)) return finish(write);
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
    finish(write, xhr);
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
    for (const write of queue) if (!write.file && !overtaken(write)) fetch(write.path, { method: "POST", keepalive: true, ...message(write) }).catch(() => {});
  }

  return { add, abandon, warn, lost, complaint, fileIn, busy: () => queue.length > 0 };
})();
