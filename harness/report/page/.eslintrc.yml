root: true
extends: eslint:recommended
env: { browser: true, es2022: true }
rules:
  # The files become one script. TypeScript checks the names that they share.
  no-undef: "off"
  no-unused-vars: [error, { vars: local }]
  eqeqeq: error
  no-eval: error
  no-var: error
  prefer-const: error
  no-restricted-properties:
    - error
    - { property: innerHTML, message: Users' text must stay text. }
    - { property: outerHTML, message: Users' text must stay text. }
    - { property: insertAdjacentHTML, message: Users' text must stay text. }
