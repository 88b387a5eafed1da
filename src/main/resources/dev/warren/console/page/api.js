// Requests to the process that serves this page. A failure is an Error whose message is fit to show.

const PATIENCE = 30_000;

export function get(name, parameters) {
  return request(`${name}?${new URLSearchParams(parameters)}`, { signal: AbortSignal.timeout(PATIENCE) });
}

export function post(name, fields) {
  return request(name, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) });
}

async function request(path, options) {
  const response = await fetch(new URL(`api/${path}`, import.meta.url), options).catch(() => {
    throw new Error("Warren does not answer");
  });
  const answer = await response.json().catch(() => ({ error: `${response.status} ${response.statusText}` }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
