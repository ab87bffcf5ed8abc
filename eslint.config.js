import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

// The floor is Safari 15.0, which has ES2021 and the browser features in package.json's list.
export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    languageOptions: { ecmaVersion: 2021, globals: { ...globals.browser, htmx: "readonly" } },
    settings: { lintAllEsApis: true },
    rules: {
      "es-x/no-regexp-lookbehind-assertions": "error",
      // The plugins cannot tell what these are called on.
      "no-restricted-properties": [
        "error",
        ...["findLast", "findLastIndex", "toSorted", "toReversed", "checkVisibility"]
          .concat(["showModal", "showPopover", "hidePopover", "requestSubmit", "submitter", "inert"])
          .map((property) => ({ property, message: "Safari 15.0 lacks it." })),
        { object: "Response", property: "json", message: "Safari 15.0 lacks it." },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "CallExpression[callee.property.name='at']", message: "Safari 15.0 lacks it." },
        { selector: "Literal[value=/:has\\(|:popover-open/]", message: "Safari 15.0 lacks it." },
      ],
    },
  },
];
