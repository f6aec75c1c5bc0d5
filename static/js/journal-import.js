// Importing into the journal: choosing or dropping files, their preview, and then the import itself.

(() => {
  const [form, drop, preview] = ["journal-import", "drop", "preview"].map((id) => document.getElementById(id));
  const MOST_FILES = 20000;
  const MOST_BYTES = 250 * 2 ** 20;
  const READ = /\.(md|markdown|txt|pdf|png|jpe?g|jfif|webp|gif|hei[cf]|avif)$/i;
  let chosen = [];
  let turn = 0; // counts the choices, so that a slow one cannot overtake a later one
  let key; // one for each choice of files, so that a retry does not import twice

  const transfer = Transfer(form.querySelector("[data-transfer]"), {
    ended: () => preview.replaceChildren(),
    busy: (now) => preview.querySelectorAll("button").forEach((button) => (button.disabled = now)),
  });
  const { complain } = transfer;

  function send(fields) {
    const body = new FormData();
    for (const [name, value] of [...chosen.map((file) => ["file", file]), ...fields]) body.append(name, value);
    transfer.upload(body, key, (xhr) => htmx.swap(preview, xhr.responseText, { swapStyle: "innerHTML" }));
  }

  // What the server would skip is sent empty, so that it is listed and costs no time.
  const slim = ({ path, content }) => ({ path, content: READ.test(path) && !/(^|\/)\./.test(path) ? content : new Blob() });

  // Of a hidden folder, which may hold thousands, one file is enough to have it listed.
  const firstOfHidden = ({ path }) => path.match(/^(.*?\/)??\.[^/]*\//)?.[0] ?? path;

  async function choose(finding) {
    const mine = ++turn;
    preview.replaceChildren();
    transfer.begin("Gathering the files");
    try {
      const found = [...new Map((await finding).map((file) => [firstOfHidden(file), file])).values()];
      const zips = found.filter(({ path }) => /^[^/]*\.zip$/i.test(path));
      const others = found.filter((file) => !zips.includes(file)).map(slim);
      const bytes = [...zips, ...others].reduce((sum, { content }) => sum + content.size, 0);
      if (!found.length) return complain("There are no files in that.");
      if (found.length > MOST_FILES || bytes > MOST_BYTES) return complain("That is too much for one import. Bring it in a folder at a time.");
      const files = [...zips.map(({ content }) => content), ...(others.length ? [await Zip.of(others)] : [])];
      if (mine !== turn) return;
      [chosen, key] = [files, Kept.newKey()];
      send([["preview", "on"]]);
    } catch {
      complain("Those files could not be read. Choose them again.");
    }
  }

  async function within(entry) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) return [{ path, content: await new Promise((...then) => entry.file(...then)) }];
    if (entry.name.startsWith(".")) return [{ path: `${path}/-`, content: new Blob() }];
    const [reader, found] = [entry.createReader(), []];
    for (let batch; (batch = await new Promise((...then) => reader.readEntries(...then))).length; ) {
      found.push(...(await Promise.all(batch.map(within))).flat());
    }
    return found;
  }

  const loose = (content) => ({ path: content.webkitRelativePath || content.name, content });

  drop.addEventListener("change", ({ target }) => {
    if (target.files.length) choose([...target.files].map(loose));
    target.value = ""; // so that the same folder can be chosen again
  });

  // The whole page takes a drop. A miss would otherwise open the file in its place.
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      drop.classList.toggle("over", name === "dragover");
      if (name !== "drop") return;
      const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
      const found = items.map((item) => (item.webkitGetAsEntry() ? within(item.webkitGetAsEntry()) : loose(item.getAsFile())));
      choose(Promise.all(found).then((each) => each.flat()));
    });
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answers = [...preview.querySelectorAll(":checked")].map(({ value, dataset }) => [value, dataset.file]);
    send(answers);
  });
})();
