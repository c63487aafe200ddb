/** The folder in which a passage is typed: the older release, with the newer text of the files that the edited one imports. */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, copyFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import type { Passage } from './passages';

/** It lies outside the checkout, since git ignores the fetched packages, and ignored files are never indexed. */
export async function inWorkspace<Result>(
  passage: Passage,
  work: (workspace: string) => Promise<Result>,
): Promise<Result> {
  const { release, path } = passage;
  const workspace = mkdtempSync(join(tmpdir(), 'pushdown-replay-'));
  const place = (from: string, file: string): void => {
    mkdirSync(dirname(join(workspace, file)), { recursive: true });
    copyFileSync(join(from, file), join(workspace, file));
  };
  for (const file of readdirSync(release.older, { recursive: true, encoding: 'utf8' }))
    if (extname(file).startsWith(extname(path))) place(release.older, file);
  for (const file of importedFiles(passage)) if (file !== path) place(release.newer, file);
  return work(workspace).finally(() => rmSync(workspace, { recursive: true }));
}

function importedFiles({ language, text, path, release }: Passage): string[] {
  const files =
    language === 'python'
      ? pythonModules(text, path).flatMap((module) => [`${module}.py`, join(module, '__init__.py')])
      : [...text.matchAll(/\bfrom ['"](\..*?)(?:\.[jt]s)?['"]/g)]
          .map(([, module]) => join(dirname(path), module))
          .flatMap((module) => [`${module}.ts`, join(module, 'index.ts')]);
  return files.filter((file) => !file.startsWith('..') && existsSync(join(release.newer, file)));
}

function pythonModules(text: string, path: string): string[] {
  return [...text.matchAll(/^\s*(?:from|import) (\.*)([\w.]*)/gm)].map(([, dots, name]) =>
    join(dots ? join(path, '../'.repeat(dots.length)) : '', ...name.split('.')),
  );
}
