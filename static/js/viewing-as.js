// Viewing as someone else: nothing is sent, and every link keeps to that view.

(() => {
  const as = document.body.dataset.as;
  htmx.on("htmx:confirm", (event) => event.target.closest("#search, #found") && event.detail.verb === "get" || event.preventDefault());
  htmx.on("htmx:configRequest", ({ detail }) => detail.formData.set("as", as));
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href]:not(.leave)");
    if (link?.origin !== location.origin) return;
    const address = new URL(link.href);
    address.searchParams.set("as", as);
    link.href = address;
  }, true);
})();
