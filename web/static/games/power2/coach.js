import { h, icon } from "../../kit/index.js";
import { smallDice } from "./die.js";

/** @import { BoxlessTable, Plan } from "./types.js" */

/**
 * The best ways to play this roll. A tap keeps a plan's dice; rolling or banking is left to you.
 * @param {BoxlessTable} table
 * @param {number[]} kept
 * @param {(dice: number[]) => unknown} keep
 */
export function coachPlans(table, kept, keep) {
  const plans = table.game.advice?.plans ?? [];
  if (!table.game.coach) return null;
  if (!plans.length) return h("p.plans.no-plans", table.t("power2.panel.coach_waiting"));
  return h(
    "ol.plans",
    { "aria-label": table.t("power2.option.coach") },
    plans.map((plan, index) =>
      h(
        "li",
        h(
          "button.plan",
          {
            class: { best: index === 0 },
            "aria-pressed": String(plan.keep) === String(kept),
            onclick: () => String(plan.keep) !== String(kept) && keep(plan.keep),
          },
          planDice(table, plan),
          h(
            "span.plan-move",
            index === 0 && [icon("star"), h("span.unseen", table.t("power2.panel.best_plan"))],
            table.t(`power2.panel.plan_${plan.then}`, { worth: plan.worth }),
          ),
        ),
      ),
    ),
  );
}

/**
 * @param {BoxlessTable} table
 * @param {Plan} plan
 */
function planDice(table, plan) {
  if (!plan.keep.length) return h("span.plan-none", table.t("power2.panel.keep_nothing"));
  const faces = plan.keep.map((number) => table.game.throw.dice[number - 1].face);
  return [
    h("span.unseen", table.t("power2.panel.keep")),
    smallDice(
      table,
      faces.sort((one, other) => other - one),
    ),
  ];
}
