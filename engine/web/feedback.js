// One student's mark, and how it was earned.

import { card, counted, embeddedData, html, note, pageHeader } from "web/dom.js";
import { growthPlots } from "web/feedback-growth.js";

const STATUS = { pass: "✓ passed", warn: "! warning", fail: "✗ failed", skip: "– not run" };

/** @param {string} text */
const sentence = (text) =>
  text.replace(/^(it|its|in|the|your)\b/, (word) => word[0].toUpperCase() + word.slice(1));

/**
 * @param {string} name
 * @param {Node} result
 * @param {string} why
 */
function item(name, result, why) {
  return html("div", { class: "item" }, html("h3", {}, name), result, html("p", {}, sentence(why)));
}

/** @param {Feedback} feedback */
function markCard({ mark, most, parts }) {
  // What stopped everything is said once.
  const rows = parts.map(({ name, earned, most, why }, at) => {
    const style = `--share: ${most ? (100 * earned) / most : 0}%`;
    const bar = html("p", { class: "earned", style }, `${earned} of ${most}`);
    return item(
      name,
      bar,
      earned === 0 && why === parts[at - 1]?.why ? "For the same reason." : why,
    );
  });
  const total = html(
    "p",
    { id: "mark" },
    `${mark} `,
    html("span", { class: "quiet" }, `of ${most}`),
  );
  return card("parts", "Your mark", total, ...rows);
}

/** @param {HTMLElement} code */
function copyButton(code) {
  const button = html("button", { type: "button", class: "screen-only" }, "Copy the test");
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: now copy it";
    }
  });
  return button;
}

/** @param {Feedback["checks"][number]} check */
function failure({ name, message }) {
  const [headline, ...lines] = message.split("\n");
  const start = lines.findIndex((line) => line.trimStart().startsWith("#[test]"));
  const [details, test] = start < 0 ? [lines, []] : [lines.slice(0, start), lines.slice(start)];
  const code = html("code", { class: "test" }, test.join("\n"));
  const text = details.join("\n").trimEnd();
  return html(
    "article",
    { class: "failure" },
    html("h3", { class: "fail" }, name),
    html("p", {}, sentence(headline)),
    text !== "" &&
      (start < 0
        ? html("pre", { tabindex: 0 }, html("code", {}, text))
        : html("p", { class: "message" }, text)),
    start >= 0 && html("pre", { tabindex: 0 }, code),
    start >= 0 && copyButton(code),
  );
}

/** @param {Feedback["checks"]} checks */
function checksCard(checks) {
  const passed = checks.filter((check) => check.status === "pass").length;
  const rows = checks.map(({ name, status, message }) =>
    item(name, html("p", { class: status }, STATUS[status]), message.split("\n")[0]),
  );
  const summary = html("summary", {}, `It passed ${passed} of ${counted(checks.length, "check")}`);
  return card("checks", "Every check", html("details", {}, summary, ...rows));
}

/**
 * The viewer takes the space bar and the arrows, so it waits until it is asked for.
 * @param {NonNullable<Feedback["lost"]>} lost
 */
function lostGame({ reference, viewer }) {
  const button = html("button", { id: "watch", type: "button", class: "screen-only" }, "Watch it");
  const game = html("div", { id: "game" });
  button.addEventListener("click", async () => {
    button.hidden = true;
    const [title, before] = [document.title, document.body.children.length];
    await import(viewer);
    game.append(...[...document.body.children].slice(before));
    document.title = title;
    game.scrollIntoView();
    document.getElementById("play")?.focus({ preventScroll: true });
  });
  return [card("lost", `A game that you lost to ${reference}`, button), game];
}

/** @param {Feedback} feedback */
function showFeedback(feedback) {
  const { name, role, checks, growth, lost } = feedback;
  const failures = checks.filter((check) => check.status === "fail");
  document.body.append(
    pageHeader(
      `Feedback for ${name}`,
      role ? `Your ${role}, as it was handed in` : "Nothing could be run",
    ),
    markCard(feedback),
  );
  if (failures.length > 0)
    document.body.append(card("failures", "What to mend", ...failures.map(failure)));
  if (growth.length > 0) {
    const plots = html("div", { class: "columns" }, ...growthPlots(feedback));
    const help =
      "Lower is better. Both scales are logarithmic: O(n) climbs steadily, and O(log n) levels off.";
    document.body.append(card("growth", "How the work grows", note(help), plots));
  }
  if (checks.length > 0) document.body.append(checksCard(checks));
  if (lost) document.body.append(...lostGame(lost));
  // The viewer keeps its turn in the address, so a reload comes back to it.
  if (/^#(turn|round)=/.test(location.hash)) document.getElementById("watch")?.click();
  addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });
}

showFeedback(/** @type {{ feedback: Feedback }} */ (embeddedData()).feedback);
