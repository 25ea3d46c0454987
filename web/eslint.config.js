// ESLint's rules for all the project's JavaScript. It is run from the root: see mk/test.mk.

import js from "@eslint/js";
import globals from "globals";

export default [
  {ignores: ["out/"]},
  js.configs.recommended,
  {
    languageOptions: {globals: {...globals.browser, ...globals.worker}},
    rules: {
      eqeqeq: "error",
      "max-len": ["error", {code: 120}],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      quotes: ["error", "double", {avoidEscape: true}],
      semi: "error",
    },
  },
  {files: ["web/*.js", "web/engine/build/**", "tests/**", "examples/**"], languageOptions: {globals: globals.node}},
  // A page joins these into one module. tsc sees them together, and checks their names.
  {
    files: ["templates/*.js"],
    languageOptions: {sourceType: "script"},
    rules: {"no-undef": "off", "no-unused-vars": ["error", {vars: "local"}]},
  },
];
