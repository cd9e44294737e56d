// ESLint's recommended rules, for the scripts that run in pages and in Node.js. tests/lint installs
// it under build/.

import {createRequire} from 'node:module';

const require = createRequire(new URL('build/eslint/', import.meta.url));
const globals = require('globals');

export default [
  require('@eslint/js').configs.recommended,
  {files: ['**/*.js'], languageOptions: {sourceType: 'script', globals: globals.browser}},
  {files: ['**/*.mjs'], languageOptions: {globals: globals.node}},
];
