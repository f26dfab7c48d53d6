// The page's scripts are joined into one, so each names what it takes from the others in a `global` comment.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2021, sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-nested-ternary": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Users' text stays text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["assets/page/workers/*.js"],
    languageOptions: { globals: globals.worker },
  },
];
