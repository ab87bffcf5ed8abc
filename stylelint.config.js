// The floor is Safari 15.0: see `browserslist` in package.json.
export default {
  extends: "stylelint-config-recommended",
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      // Without these a page is only a little plainer. Safari has `touch-action` wherever there is touch.
      { ignorePartialSupport: true, ignore: ["css3-cursors", "css-selection", "css-marker-pseudo", "css-touch-action", "css-containment"] },
    ],
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax", "dvh", "svh", "lvh"],
    "at-rule-disallowed-list": ["container", "layer", "property"],
    "selector-pseudo-class-disallowed-list": ["has", "popover-open"],
    "media-feature-name-disallowed-list": ["scripting"],
    "function-disallowed-list": ["color-mix", "light-dark"],
    "declaration-property-value-disallowed-list": {
      content: [/" \/ "/],
      transition: [/(^|,)\s*(?!\s|transform|opacity|none)/],
    },
    "color-no-hex": true, // colours come from tokens.css
    "no-descending-specificity": null,
  },
  overrides: [{ files: ["**/tokens.css", "**/quilts.css"], rules: { "color-no-hex": null } }],
};
