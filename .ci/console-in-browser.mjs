#!/usr/bin/env node
// Drives the web console in headless Chromium, on a shard whose names and texts are markup, and
// leaves a screenshot of each page in FOLDER. `.ci/run` does not run it.
//
//   .ci/build && npm install --prefix FOLDER playwright-core
//   node .ci/console-in-browser.mjs FOLDER [CLIENT_FILES]
//
// The browser is $CHROMIUM, or `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";

const MARKUP = `"><img src=x onerror=alert(1)>`;
const [folder, clientFiles] = process.argv.slice(2).map((it) => path.resolve(it));
assert(folder, "usage: console-in-browser.mjs FOLDER [CLIENT_FILES]");
const { chromium } = createRequire(path.join(folder, "index.js"))("playwright-core");

const bin = path.join(process.env.CARGO_TARGET_DIR ?? "target", "debug");
const root = fs.mkdtempSync(path.join(os.tmpdir(), "moongate-"));
const mgctl = (...words) => execFileSync(path.join(bin, "mgctl"), [...words, "--root", root]);
const write = (file, text) => fs.writeFileSync(path.join(root, file), text);
const read = (file) => fs.readFileSync(path.join(root, file), "utf8");
const children = [];

/** Starts a program, and gives it with its first output. */
async function start(program, words, input) {
  const child = spawn(path.join(bin, program), words, { stdio: ["pipe", "pipe", "inherit"] });
  children.push(child);
  child.stdin.write(input);
  const [output] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  return [child, String(output).trim()];
}

async function startShard() {
  mgctl("init");
  write("config/moongate.toml", `shard.shard_name = 'Harbour </title><i>Lights'`);
  write("templates/items/odd.toml", `[[item]]\nid = "odd"\nbase_id = "bag"\nname = '${MARKUP}'`);
  const text = `Dear $who,\n</pre><script>alert(1)</script>\n${MARKUP}\n${"A long line. ".repeat(30)}`;
  const cover = `title = '${MARKUP}'\nauthor = '<b>Anon'\nitem_template = "readable_book"`;
  write("templates/books/odd.toml", `${cover}\nvariables = ["who"]\ncontent = '''${text}'''`);
  const spawned = `mobile_ids = ["guard"]\nareas = [{ x1 = 1530, y1 = 1640, x2 = 1560, y2 = 1660 }]`;
  write("templates/spawns/trammel/odd.toml", `[[spawn]]\nid = "odd"\nname = '${MARKUP}'\n${spawned}`);
  write("scripts/init.lua", `timer.after(0.1, function() error('${MARKUP}') end)`);
  const flags = ["--root", root, "--listen", "127.0.0.1:0", ...(clientFiles ? ["--client-files", clientFiles] : [])];
  const [, line] = await start("moongate-server", flags, "");
  const play = (account, character) =>
    start("mgctl", ["play", line.split(" ").pop(), "--account", account, "--character", character, "--password-stdin"], "pw\n");
  const [ann] = await play(MARKUP, "Ann");
  ann.stdin.write("n 12\n");
  mgctl("exec", "account create gm gm game_master");
  return [`http://${JSON.parse(read("private/control.json")).address}`, play];
}

async function check(browser, [site, play]) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, baseURL: site });
  page.setDefaultTimeout(60_000);
  const complaints = [];
  page.on("dialog", (dialog) => complaints.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && complaints.push(line.text()));
  page.on("request", (it) => it.url().startsWith(site) || complaints.push(`fetched ${it.url()}`));
  const sees = (text) => page.getByText(text).first().waitFor();
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const go = (name) => page.locator("nav").getByText(name).click();
  const shoot = async (name) => {
    assert.equal(await page.locator("i, img[src=x], pre script").count(), 0, name);
    await page.screenshot({ path: path.join(folder, `${name}.png`) });
  };
  const logIn = async (name, password) => {
    await page.getByLabel("Account").fill(name);
    await page.getByLabel("Password").fill(password);
    await press("Log in");
  };
  const run = async (command, answer) => {
    await page.getByLabel("Command").fill(command);
    await page.keyboard.press("Enter");
    await sees(answer);
  };

  await page.goto("/");
  await logIn("admin", "wrong");
  await sees("No member of the staff");
  await shoot("login");
  await logIn("admin", read("private/admin-password.txt").trim());

  await go("Players");
  await sees(MARKUP);
  await play("bob", "Bob");
  await sees("2 in the world");
  await shoot("players");

  await go("Map");
  await sees("2 on this map");
  await page.waitForFunction(() => document.querySelector("canvas").getContext("2d").getImageData(9, 9, 1, 1).data[3]);
  await page.goto("/map?map=trammel&x=1545&y=1650");
  await sees("2 on this map");
  await page.waitForTimeout(3000);
  await page.locator("canvas").hover();
  await sees("odd: up to 1 of guard");
  await shoot("map");
  await press("Whole map");
  await page.waitForTimeout(3000);
  await shoot("map-whole");
  await page.reload();
  await sees("2 on this map");
  await page.waitForTimeout(1000);
  await page.locator("canvas").click();
  await sees("Show on the map");

  await go("Catalog");
  await shoot("catalog");
  await page.getByLabel("Search").fill("onerror");
  await press("Search");
  await page.getByRole("link", { name: "odd" }).first().click();
  await sees(MARKUP);
  await shoot("item");
  await page.goto("/catalog/entry?kind=book&id=odd");
  await page.getByLabel("who").fill("<i>Vega");
  await press("Preview");
  await sees("Dear <i>Vega");
  await shoot("book");

  write("templates/items/bad.toml", `[[item]]\nid = "bad"\nbase_id = "longswrod" # ${MARKUP}`);
  await go("Reload");
  await press("Reload the content");
  await sees("did you mean");
  await shoot("reload");
  await go("Scripts");
  await sees(MARKUP);
  await shoot("scripts");
  await go("Accounts");
  await press("Ban");
  await sees(`${MARKUP} is banned.`);
  await shoot("accounts");
  await go("Commands");
  await run("uptime", "player");
  await run("account password bob hush", "bob has a new password");
  await run("account list", MARKUP);
  await run("nonsense", "nonsense");
  await page.locator(".failed").waitFor();
  assert(!(await page.content()).includes("hush"));
  await shoot("commands");
  await go("Health");
  await shoot("health");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 420, height: 900 });
  await shoot("health-dark-narrow");

  await press("Log out");
  await logIn("gm", "gm");
  await sees("The game answers");
  assert.deepEqual(await page.locator("nav a").allTextContents(), ["Health", "Players", "Map", "Catalog", "Commands"]);
  mgctl("exec", "account ban gm");
  await page.waitForURL("/login");
  assert.deepEqual(complaints, []);
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
try {
  await check(browser, await startShard());
  console.log(`The console passed; its pages are in ${folder}.`);
} finally {
  await browser.close();
  for (const child of children.reverse()) {
    if (child.kill()) await once(child, "exit");
  }
  fs.rmSync(root, { recursive: true });
}
