// A Blotto contest's page.

import { spread } from "web/contest/spread.js";
import { searchableTables } from "web/contest/standings.js";
import { card, counted, embeddedData, grouped, html, pageHeader, percent } from "web/shared/dom.js";

const MOST_WINNERS_NAMED = 5;
const RANKINGS = {
  score: "score: wins, and half the ties, as a share of the games",
  wins: "wins",
  points: "battlefield points",
};

/** @param {ContestEntry[]} winners */
function winnersCard(winners) {
  const line = (/** @type {ContestEntry} */ entry) =>
    html(
      "p",
      {},
      html("strong", {}, html("bdi", {}, entry.name)),
      ` with ${entry.allocation.join(", ")}. `,
      html(
        "span",
        { class: "quiet" },
        `Won ${grouped(entry.wins)}, tied ${grouped(entry.ties)} and lost ${grouped(entry.losses)}: a score of ${percent(entry.score)}.`,
      ),
    );
  const more = winners.length - MOST_WINNERS_NAMED;
  const section = card(
    "winner",
    winners.length === 1 ? "Winner" : "Joint winners",
    ...winners.slice(0, MOST_WINNERS_NAMED).map(line),
    more > 0 && html("p", {}, `And ${grouped(more)} more.`),
  );
  section.classList.add("ending");
  return section;
}

/** @param {ContestData} data */
function rulesCard({ values, units, allows_short, keeps_last, ranked_by, scoring }) {
  const lines = [
    `Each entry spreads ${allows_short ? "up to" : "exactly"} ${counted(units, "unit")} over ${counted(values.length, "battlefield")}, worth ${values.join(", ")}.`,
    scoring,
    "Every entry meets every other, and the one with more points wins that game.",
    `Entries are ranked by ${RANKINGS[ranked_by]}. Equal results share a rank.`,
    ...(keeps_last ? ["Only each entrant's last entry counts."] : []),
  ];
  return card("rules", "Rules", ...lines.map((line) => html("p", {}, line)));
}

/** @param {ContestData} data */
function showContest(data) {
  const { standings, values, units } = data;
  const winners = standings.filter((entry) => entry.rank === 1);
  const charts = spread(data, winners);
  const tables = searchableTables(data, charts.mark);
  const standingsCard = card("standings", "Standings", ...tables.standings);
  standingsCard.classList.add(`by-${data.ranked_by}`);
  const entries = `${grouped(standings.length)} ${standings.length === 1 ? "entry" : "entries"}`;
  document.body.append(
    pageHeader(
      "Blotto contest",
      [entries, counted(values.length, "battlefield"), counted(units, "unit")].join(" · "),
    ),
    html(
      "main",
      {},
      winnersCard(winners),
      standingsCard,
      charts.card,
      rulesCard(data),
      data.left_out.length > 0 && card("left-out", "Left out", ...tables.leftOut),
    ),
  );
}

showContest(/** @type {ContestData} */ (embeddedData()));
