// Sends each form of the API reference as its operation, and shows the answer below it.

function requestOf(form) {
  let address = form.dataset.address;
  const query = new URLSearchParams();
  const body = {};
  for (const { name, value, dataset } of form.querySelectorAll("input")) {
    if (dataset.in === "path") address = address.replace(`{${name}}`, () => encodeURIComponent(value));
    else if (value === "") continue;
    else if (dataset.in === "query") query.append(name, value);
    // The server reads numbers and flags from strings.
    else body[name] = dataset.type === "array" ? value.split(/\s*,\s*/) : value;
  }
  const options = { method: form.dataset.method };
  if (form.querySelector('[data-in="body"]')) {
    options.headers = { "Content-Type": "application/json" };
    options.body = JSON.stringify(body);
  }
  return [query.size ? `${address}?${query}` : address, options];
}

async function show(form, output) {
  const [address, options] = requestOf(form);
  const response = await fetch(address, options);
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const answer = isJson ? JSON.stringify(await response.json(), null, 2) : await response.text();
  output.textContent = `${options.method} ${decodeURI(address)}\n${response.status}\n\n${answer}`;
}

for (const form of document.querySelectorAll(".api form")) {
  const output = form.querySelector("output");
  form.querySelector("button").disabled = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await show(form, output).catch(() => { output.textContent = output.dataset.failed; });
    output.hidden = false;
  });
}
