import js from "@eslint/js";
import globals from "globals";

const FOR_READERS =
  ":not(CallExpression[callee.name=/^(tr|trn|trp|trDrawn)$/] > *, NewExpression *)";
const KEYS = "Enter|Escape|Home|End|Tab|Delete|Backspace|Space|Shift";
const UNMARKED = [
  `Literal[value=/^(?!(${KEYS})$)[A-Z][a-z]+\\b(?!-)|[a-z][.?!…]$/]${FOR_READERS}`,
  `:not(TaggedTemplateExpression) > TemplateLiteral${FOR_READERS} > TemplateElement[value.raw=/(^| )[A-Z][a-z]+\\b|^ [a-z]+[ .]|(^| )[a-z]+[.?!…]$/]`,
  `TaggedTemplateExpression TemplateElement[value.raw=/>[^<>]*[A-Za-z]{2}|^[^<>=]*[A-Za-z]{2}[^<>=]*<|(label|title|placeholder|alt)="[A-Za-z]/]`,
  "CallExpression[callee.name=/^(tr|trn|trp|trDrawn)$/][arguments.0.type!='Literal']",
];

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
        ...UNMARKED.map((selector) => ({
          selector,
          message: "Words for a reader go through `tr`, as one whole message.",
        })),
      ],
    },
  },
];
