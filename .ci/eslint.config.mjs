import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { FLOOR } from "./floor.mjs";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Players' names must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  // The oldest supported browsers. tsc checks methods too: its libraries are ES2022 and the DOM of
  // September 2022 (@typescript/lib-dom in package.json), when Safari 16.0 came out.
  {
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat },
    settings: { browsers: FLOOR },
    rules: {
      "compat/compat": "error",
      "no-restricted-syntax": ["error", { selector: "StaticBlock", message: "Needs Safari 16.4." }],
    },
  },
  {
    files: ["web/static/floor.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];
