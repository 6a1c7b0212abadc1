// Keeps the panel's CSS to what the oldest supported browsers understand.
import postcss from "postcss";
import stylelint from "stylelint";
import { FLOOR } from "./floor.mjs";

// Where these are missing or partial, the page only loses some polish.
const HARMLESS = [
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.forced-color-adjust",
  "properties.outline", // square corners before Safari 16.4
  "properties.overscroll-behavior",
  "properties.paint-order", // whole in SVG
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-wrap",
];

// Above the floor, but unknown to the plugin.
const NEWER_FUNCTIONS = [
  /^(light-dark|contrast-color|linear|anchor|anchor-size|calc-size|if|shape|xywh|rect)$/,
  /^(round|mod|rem|abs|sign|pow|sqrt|hypot|log|exp|a?sin|a?cos|a?tan|atan2|sibling-.*)$/,
];
const NEWER_VALUES = {
  "/.*/": [/\(\s*from\s/, /\bsubgrid\b/, /\ballow-discrete\b/],
  display: [/\w\s+\w/],
};

const noNesting = stylelint.createPlugin("panel/no-nesting", () => (root, result) => {
  root.walkRules((rule) => {
    for (const node of rule.nodes.filter(({ type }) => type === "rule" || type === "atrule")) {
      const message = "Nesting needs Safari 17.2 and Chromium 120. Write the whole selector.";
      stylelint.utils.report({ ruleName: "panel/no-nesting", result, node, message });
    }
  });
});

/** The plugin does not look inside these blocks, so it is shown their rules without them. */
function parseUnwrapped(css, options) {
  const root = postcss.parse(css, options);
  root.walkAtRules(/^(layer|container|keyframes)$/, (block) => {
    if (block.nodes && block.parent.type !== "rule") block.after(block.nodes);
  });
  return root;
}

export default {
  customSyntax: { parse: parseUnwrapped, stringify: postcss.stringify },
  plugins: ["stylelint-browser-compat", noNesting],
  rules: {
    "plugin/browser-compat": [true, { browserslist: FLOOR, allow: { features: HARMLESS } }],
    "panel/no-nesting": true,
    "function-disallowed-list": NEWER_FUNCTIONS,
    "declaration-property-value-disallowed-list": NEWER_VALUES,
  },
};
