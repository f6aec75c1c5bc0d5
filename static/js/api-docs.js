SwaggerUIBundle({ dom_id: "#docs", url: document.getElementById("docs").dataset.schema, validatorUrl: null });
