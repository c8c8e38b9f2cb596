// The address follows what is typed, so that Back from a hit returns to the same hits.

document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr, successful } }) => {
  if (successful && target.matches(".search input")) history.replaceState(null, "", xhr.responseURL);
});
