// Keeps pages fresh and the command console in one piece. Every page but the map works without it.

const REFRESH_MS = 3000;
const MAX_EXCHANGES = 200;

/** The server's answer, or null if there is none. An ended session leads to the log-in. */
export async function ask(url, options) {
  const response = await fetch(url, options).catch(() => null);
  document.getElementById("offline").hidden = response !== null && response.status !== 503;
  if (response?.redirected) {
    location.assign("/login");
    return null;
  }
  return response;
}

/** Fetches `url` again and again while the tab is seen, without keeping the session alive. */
export async function poll(url, everyMs, use) {
  for (;;) {
    const response = document.hidden ? null : await ask(url, { headers: { "X-Background": "1" } });
    if (response?.ok) await use(response).catch(console.warn);
    await new Promise((resume) => setTimeout(resume, everyMs));
  }
}

async function parse(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function markSection() {
  const section = "/" + location.pathname.split("/")[1];
  for (const link of document.querySelectorAll("nav a")) {
    if (link.pathname === section) link.setAttribute("aria-current", "page");
  }
}

function keepFresh(live) {
  poll(location.href, REFRESH_MS, async (response) => {
    const fresh = (await parse(response)).getElementById("live");
    // Replacing the text would take a selection away from whoever is copying it.
    if (getSelection().isCollapsed && !fresh.isEqualNode(live)) live.replaceChildren(...fresh.childNodes);
  });
}

function runCommands(form) {
  const transcript = document.getElementById("transcript");
  const input = form.elements.command;
  const history = [];
  let position = 0;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    if (!/^\W*account\b/i.test(input.value)) history.push(input.value);
    position = history.length;
    input.value = "";
    const response = await ask("/commands", { method: "POST", body });
    if (!response) return;
    const page = await parse(response);
    transcript.append(...page.querySelectorAll("#transcript > div, main > .notice"));
    while (transcript.children.length > MAX_EXCHANGES) transcript.firstElementChild.remove();
    transcript.scrollTop = transcript.scrollHeight;
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    position = Math.max(0, Math.min(history.length, position + step));
    input.value = history[position] ?? "";
  });
}

markSection();
const [live, prompt] = ["live", "prompt"].map((id) => document.getElementById(id));
if (live) setTimeout(keepFresh, REFRESH_MS, live);
if (prompt) runCommands(prompt);
