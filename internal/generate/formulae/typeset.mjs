// Reads one formula a line, with its dollar signs, and writes a JSON object of their MathML.
import { readFileSync } from 'node:fs';
import temml from 'temml';

const macros = JSON.parse(readFileSync(process.argv[1], 'utf8'));
const mathML = {};
for (const formula of readFileSync(0, 'utf8').split('\n')) {
  const options = { macros, displayMode: formula.startsWith('$$'), throwOnError: true, trust: true, wrap: 'none' };
  try {
    mathML[formula] = temml.renderToString(formula.replaceAll('$', ''), options);
  } catch (error) {
    console.error(`${formula}: ${error.message}`);
    process.exitCode = 1;
  }
}
console.log(JSON.stringify(mathML));
