const domNode = document.getElementById("api");
// With no validator, the page asks nothing of any other site.
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null, defaultModelsExpandDepth: -1 });
