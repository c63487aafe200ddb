/** Recent third-party code, fetched as wheels. Settings are chosen on `tuning` alone, and figures reported on `reported`. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PYTHON, pythonFiles, readSources } from '../test/support/python';
import { Random } from '../test/support/random';
import { cachePath } from './report';

const PACKAGES = {
  tuning: [
    'fastmcp==4.2.12',
    'langgraph==1.3.6',
    'crawl4ai==0.9.5',
    'browser-use==1.0.12',
    'cyclopts==5.10.0',
    'markitdown==0.1.10',
  ],
  reported: [
    'pydantic-ai-slim==2.85.0',
    'smolagents==1.26.0',
    'mcp==2.4.1',
    'openai-agents==0.30.0',
    'narwhals==2.31.0',
    'posting==2.11.1',
  ],
};
export type Split = keyof typeof PACKAGES;

/** So that no large package outweighs the rest. */
const FILES_PER_PACKAGE = 60;

export function corpus(split: Split) {
  return PACKAGES[split].flatMap((requirement) => {
    const folder = cachePath(requirement);
    if (!existsSync(folder)) {
      const wheels = cachePath(`wheel-${requirement}`);
      execFileSync(PYTHON, [
        '-m',
        'pip',
        'download',
        '-q',
        '--no-deps',
        '--only-binary=:all:',
        '--ignore-requires-python',
        '-d',
        wheels,
        requirement,
      ]);
      execFileSync(PYTHON, ['-m', 'zipfile', '-e', join(wheels, readdirSync(wheels)[0]), folder]);
    }
    return readSources(new Random(1).sample(pythonFiles(folder), FILES_PER_PACKAGE));
  });
}
