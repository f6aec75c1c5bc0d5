// The import box's files. Each drop or choice adds to them, and each can be taken out again. Then the preview's corrections.

(() => {
  const box = document.querySelector("[data-drop]");
  const field = box.querySelector('[type="file"]');
  const list = document.getElementById("files");
  let files = [];

  function hold(kept) {
    files = kept;
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    field.files = transfer.files;
    list.replaceChildren(...files.map(row));
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function row(file) {
    const item = document.getElementById("file-row").content.firstElementChild.cloneNode(true);
    item.querySelector("span").textContent = file.name;
    item.querySelector("button").setAttribute("aria-label", `Take out ${file.name}`);
    item.querySelector("button").addEventListener("click", () => hold(files.filter((other) => other !== file)));
    return item;
  }

  // A file added again replaces the one of that name.
  const add = (more) => hold([...files.filter(({ name }) => !more.some((file) => file.name === name)), ...more]);

  field.addEventListener("change", () => add([...field.files]));
  for (const name of ["dragover", "dragleave", "drop"]) {
    box.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      box.classList.toggle("over", name === "dragover");
      if (name === "drop") add([...event.dataTransfer.files]);
    });
  }

  // Enter in a correction shows its effect. It must not import.
  document.getElementById("preview").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("change", { bubbles: true }));
  });

  // A hundred characters have more fields than the server takes, so the empty ones stay here.
  field.form.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
    for (const [name, value] of [...formData]) if (name.startsWith("fix-") && !value) formData.delete(name);
  });
})();
