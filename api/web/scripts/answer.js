// Shows the answer to a call.

/** @import { Answer } from "./api.js" */
/** @import { Context, Result } from "./card.js" */

import { card, notes } from "./card.js";
import { aside, counted, make } from "./dom.js";

/**
 * @param {Answer} answer
 * @param {Context} context
 */
export async function present(answer, context) {
  /** @type {Result[]} */
  const results = "failed_results" in answer ? [...answer.results, ...answer.failed_results] : answer.results;
  const cards = await Promise.all(results.map((result) => card(result, context)));
  const nodes = [
    ...(cards.length > 0 ? [] : [aside("The search found nothing. Try other words, or fewer filters under Options.")]),
    ...notes("notes" in answer ? answer.notes : []),
    ...cards,
    make("pre", { className: "json" }, JSON.stringify(answer, null, 2)),
  ];
  return { nodes, status: `${tally(results)} · ${Math.round(answer.response_time * 1000)} ms` };
}

/** @param {Result[]} results */
function tally(results) {
  if (results.length === 0) return "No results";
  /** @param {string} outcome */
  const withOutcome = (outcome) => results.filter((result) => result.outcome === outcome).length;
  const untried = withOutcome("not_read");
  const tokens = results.reduce((sum, result) => sum + (result.tokens ?? 0), 0);
  const counts = [
    untried < results.length && `${withOutcome("ok")} of ${results.length - untried} read`,
    untried > 0 && `${untried} only listed`,
    tokens > 0 && counted(tokens, "token"),
  ];
  return counts.filter(Boolean).join(" · ");
}
