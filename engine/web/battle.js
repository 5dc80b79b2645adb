// The battle viewer.

import { BoardView } from "web/battle-board.js";
import { FEW_ARMIES, muster, news, summary } from "web/battle-panels.js";
import { BattleState } from "web/battle-state.js";
import { plottedTurns, seatLegend, seatPlot } from "web/chart.js";
import { card, embeddedData, grouped, html, pageHeader, range } from "web/dom.js";
import { endingCard, keysHelp, player } from "web/player.js";

/** @param {BattleData} data */
function showBattle(data) {
  const { names, rules, terrain, end } = data;
  const turns = plottedTurns(end.turns);
  let state = new BattleState(data);
  const samples = turns.map((turn) => ({
    soldiers: state.at(turn).rosters.map((roster) => roster.soldiers),
    counts: [...state.counts],
  }));
  const ending = endingCard(data, "turn", summary(state));
  const soldiersPlot = seatPlot(
    "turn",
    "soldiers",
    turns,
    samples.map((sample) => sample.soldiers),
  );
  const countsPlot = seatPlot(
    "turn",
    "count so far",
    turns,
    samples.map((sample) => sample.counts),
  );

  const board = new BoardView(state);
  const newsBox = html(
    "div",
    rules.skirmishes ? { class: "skirmishes", style: `--rows: ${rules.skirmishes}` } : {},
  );
  const musters = html("div");
  const isShown = (/** @type {number} */ seat) =>
    names.length <= FEW_ARMIES || seat === board.followed;
  /** @type {(turn: number, glide: number) => void} */
  const draw = (turn, glide) => {
    state = state.at(turn);
    board.draw(state, glide);
    newsBox.replaceChildren(...news(state, isShown));
    musters.replaceChildren(
      ...range(names.length)
        .filter(isShown)
        .map((seat) => muster(state, seat)),
    );
    [soldiersPlot, countsPlot].forEach((plot) => plot.show(turn));
    ending.hidden = turn < end.turns;
  };

  const follow = html(
    "select",
    { id: "follow" },
    ...names.map((name, seat) => html("option", {}, `${seat}: ${name}`)),
  );
  for (const type of ["change", "click"]) {
    follow.addEventListener(type, () => {
      [board.followed, board.picked] = [follow.selectedIndex, null];
      draw(state.turn, 0);
    });
  }
  const canFollow = names.length > FEW_ARMIES || board.span < board.size;

  document.body.append(
    pageHeader(
      names.length <= FEW_ARMIES
        ? names.join(" v ")
        : `A battle of ${grouped(names.length)} armies`,
      [
        `Seed ${data.seed}`,
        `${terrain.size} by ${terrain.size} on ${data.board}`,
        `${rules.neighbours} neighbours`,
        `${rules.advantage} advantage`,
        rules.garrison && `garrisons of ${grouped(rules.garrison)}`,
        rules.skirmishes && `${rules.skirmishes} skirmishes`,
        data.effects && `effects from ${data.effects.plugin}`,
      ]
        .filter(Boolean)
        .join(" · "),
    ),
    player({
      noun: "turn",
      last: end.turns,
      battleTurns: data.battles.map((battle) => battle.turn),
      draw,
    }),
    html(
      "main",
      { class: "columns" },
      html(
        "div",
        {},
        card(
          "field",
          "Board",
          canFollow && html("p", {}, html("label", {}, "Follow ", follow)),
          board.element,
        ),
      ),
      html(
        "div",
        {},
        ending,
        board.span < board.size && card("whole", "The whole board", board.overview),
        card("news", "This turn", newsBox),
        card("armies", "Soldiers", musters),
      ),
      card("soldiers-plot", "Soldiers over the game", soldiersPlot.element, seatLegend(names)),
      card("counts-plot", "Work over the game", countsPlot.element, seatLegend(names)),
    ),
    keysHelp(true),
  );
}

showBattle(/** @type {BattleData} */ (embeddedData()));
