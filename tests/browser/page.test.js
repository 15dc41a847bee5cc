// Plays the page in Chromium, as a person would. RUNNER names the `outside-runner` binary.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const runner = process.env.RUNNER;
let browser, server, url;

async function serve(port) {
  server = spawn(runner, ["serve", "--port", port, "--seed", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  url = String((await once(server.stdout, "data"))[0]).trim();
}

before(async () => {
  await serve("0");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  server.kill();
});

/** Runs a test on a new page, which may log no error and fetch from nowhere else. */
function pageTest(name, body, settings = {}) {
  test(name, async () => {
    const page = await browser.newPage(settings);
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => request.url().includes(url) || problems.push(request.url()));
    await body(page);
    await page.close();
    assert.deepEqual(problems, []);
  });
}

async function start(page, game, options = {}, players = ["human", "random"], ms = "20") {
  await page.goto(url);
  await page.click(`a[href="#/new/${game}"]`);
  for (const [name, value] of Object.entries(options)) await page.fill(`[name="${name}"]`, value);
  for (const [seat, player] of players.entries()) await page.selectOption(`#seat-${seat}`, player);
  await page.selectOption("#thinking", ms);
  await page.click("#start");
  await page.waitForSelector("[data-state]");
}

const atPly = (page, ply) => page.waitForSelector(`[data-ply="${ply}"]`);
const board = (page) => page.locator(".tile").allTextContents();

async function play(page, ...moves) {
  for (const move of moves) {
    const ply = Number(await page.getAttribute("[data-state]", "data-ply"));
    await page.locator(`[data-move="${move}"]`).first().click();
    await page.waitForSelector(`[data-state]:not([data-ply="${ply}"])`);
  }
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return file.path();
}

for (const [game, options] of [
  ["alak", { size: "6" }],
  ["javelin", { throws: "2", field: "My field\n..xxx\n.....\n..xxx" }],
  ["walking-board", { rounds: "3", board: "4;5;6\n7;8" }],
  ["sticks", { count: "7" }],
]) {
  pageTest(`${game} is played to the end by clicking`, async (page) => {
    await start(page, game, options);
    for (;;) {
      const table = await page.waitForSelector('[data-state="your-move"], [data-state="over"]');
      if ((await table.getAttribute("data-state")) === "over") break;
      await play(page, await page.locator("[data-move]").first().getAttribute("data-move"));
    }
    const verdict = await page.textContent("#status");
    assert.match(verdict, /Game over!/);
    const file = await download(page);
    assert.ok(execFileSync(runner, ["replay", file]).toString().includes(verdict));
    const saved = JSON.parse(readFileSync(file, "utf8")).options;
    assert.deepEqual({ ...saved, ...options }, saved);
  });
}

pageTest("marks, hint, looking back, undo and reload", async (page) => {
  await start(page, "alak", { size: "4" }, ["human", "human"]);
  await play(page, 1, 2);
  assert.deepEqual(await board(page), ["", "O", "", ""]);
  const counts = [".tile.blocked", ".tile.last", ".tile.legal"].map((mark) => page.locator(mark).count());
  assert.deepEqual(await Promise.all(counts), [1, 1, 2]);
  await page.click("#hint");
  await page.waitForSelector(".hinted");
  await page.click("#back");
  await atPly(page, 1);
  assert.deepEqual([await board(page), await page.locator("[data-move]").count()], [["X", "", "", ""], 0]);
  await page.reload();
  await atPly(page, 2);
  await page.click("#undo");
  await atPly(page, 1);
  assert.match(await page.textContent("#status"), /^O to move/);
});

pageTest("a game outlives the server", async (page) => {
  await start(page, "tic-tac-toe", {}, ["human", "human"]);
  await play(page, "b2");
  server.kill();
  await once(server, "exit");
  await serve(new URL(url).port);
  await page.reload();
  await atPly(page, 1);
  assert.equal((await board(page))[4], "X");
});

pageTest("a whole game by keyboard", async (page) => {
  await start(page, "tic-tac-toe", {}, ["human", "human"]);
  // After each move the keyboard is on the first free square.
  const presses = [[], ["ArrowDown"], [], ["ArrowDown", "ArrowLeft"], []];
  for (const [ply, arrows] of presses.entries()) {
    for (const key of [...arrows, "Enter"]) await page.keyboard.press(key);
    await atPly(page, ply + 1);
  }
  assert.deepEqual(await board(page), ["X", "X", "X", "O", "O", "", "", "", ""]);
  assert.equal(await page.textContent("#status"), "Game over! X wins.");
});

pageTest("bots play each other, and the page answers while one thinks", async (page) => {
  const thinking = page.waitForRequest((request) => request.postData()?.includes('"version":1'));
  await start(page, "connect-four", {}, ["random", "mcts"], "5000");
  await thinking;
  await page.click("#first");
  await atPly(page, 0);
  assert.match(await page.textContent("#status"), /after move 0 of 1/);
  await page.click("#latest");
  await page.waitForSelector("#ply-3");
  await page.click("text=Change the players");
  await page.selectOption("#seat-1", "human");
  await page.waitForSelector('[data-state="your-move"]');
});

pageTest("text from a plugin or a record stays text", async (page) => {
  await page.goto(url);
  await page.waitForSelector("text=Take the <b>last</b> stick");
  const label = "<img src=x onerror=alert(1)>";
  const record = { format: 1, game: "sticks", options: { label }, players: [label, "human"], moves: ["1"] };
  const open = (record) =>
    page.setInputFiles("#record", {
      name: "game.jsonl",
      mimeType: "text/plain",
      buffer: Buffer.from(JSON.stringify(record)),
    });
  await open(record);
  await atPly(page, 1);
  assert.equal(await page.textContent("pre"), `${label} ||||||||`);
  await open({ ...record, moves: ["<img>"] });
  assert.match(await page.textContent("#alert:not(:empty)"), /Move 1, "<img>"/);
  assert.equal(await page.locator("img").count(), 0);
});

pageTest("a faulty option is explained in the form", async (page) => {
  await page.goto(`${url}#/new/walking-board`);
  await page.fill('[name="board"]', "4 5\n6 x");
  assert.match(await page.textContent(".problem:not(:empty)"), /line 2, column 2/);
});

pageTest(
  "every game fits a phone, in the dark",
  async (page) => {
    for (const game of [
      "alak",
      "connect-four",
      "javelin",
      "othello",
      "pig",
      "tic-tac-toe",
      "walking-board",
    ]) {
      await start(page, game);
      const overflow = (selector) => page.$eval(selector, (box) => box.scrollWidth - box.clientWidth);
      assert.deepEqual([game, await overflow("html"), await overflow(".board")], [game, 0, 0]);
    }
    const background = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
    assert.equal(await background(), "rgb(20, 23, 28)");
    await page.click("#theme");
    assert.equal(await background(), "rgb(244, 241, 234)");
  },
  { viewport: { width: 375, height: 700 }, colorScheme: "dark" },
);
