/** Recent third-party code, fetched as wheels. Settings are chosen on `tuning`, and tried on `validation`. */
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
  validation: [
    'pydantic-ai-slim==2.85.0',
    'smolagents==1.26.0',
    'mcp==2.4.1',
    'openai-agents==0.30.0',
    'narwhals==2.31.0',
    'posting==2.11.1',
  ],
  reported: ['marimo==0.26.1', 'instructor==1.18.0', 'google-adk==2.17.1', 'dspy==3.5.1', 'agno==3.1.10'],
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
