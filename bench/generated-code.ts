/** Hostile drafts at any place of real files, with no model: `generated-code [LANGUAGE] [CANDIDATES] [SEED] [FOLDERS]`. */
import { appendFileSync, writeFileSync } from 'node:fs';
import { realFiles, tryHostileCandidates } from '../test/support/hostile-candidates';
import { Random } from '../train/random';
import { cachePath } from './report';

const FILES = 150;
const PLACES_AT_ONCE = 300;

export default async function generatedCode(only = 'all', wanted = '200000', seed = '1', folders?: string) {
  for (const id of only === 'all' ? ['python', 'javascript', 'typescript'] : [only]) {
    const random = new Random(Number(seed));
    const files = realFiles(id, FILES, random, folders?.split(','));
    const path = cachePath(`generated-code-${id}.jsonl`);
    writeFileSync(path, '');
    const total = { candidates: 0, offered: 0, findings: 0 };
    while (total.candidates < Number(wanted)) {
      const { candidates, offered, findings } = await tryHostileCandidates(id, files, PLACES_AT_ONCE, random);
      for (const finding of findings) appendFileSync(path, `${JSON.stringify(finding)}\n`);
      total.candidates += candidates;
      total.offered += offered;
      total.findings += findings.length;
      console.error(id, total);
    }
    console.log(
      `${id}: ${files.length} files, ${total.candidates} drafts, ${total.offered} offered, ${total.findings} findings in ${path}`,
    );
  }
}
