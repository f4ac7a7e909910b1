import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/static/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Render a template, so that a player's name stays text.",
        })),
      ],
      "no-restricted-syntax": [
        "error",
        ...[
          "TaggedTemplateExpression > TemplateLiteral > LogicalExpression[operator='&&']",
          "LogicalExpression[operator='&&'] > TaggedTemplateExpression",
        ].map((selector) => ({
          selector,
          message: "A template prints false and 0. Write `condition ? content : nothing`.",
        })),
      ],
    },
  },
];
