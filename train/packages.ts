/** Python packages under permissive licences, and how wheels and npm packages are fetched. None is in two splits. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

const list = (text: string): string[] => text.trim().split(/\s+/);

const MIT = list(`
  aiogram==3.31.0 alembic==1.20.1 anyio==4.17.0 beets==2.14.1 cattrs==26.2.1 chonkie==1.7.0 copier==9.19.1
  django-ninja==1.8.0 django-unfold==0.112.0 docling-core==2.110.0 harlequin==2.17.0 hatch==1.18.2 huey==3.6.0
  inspect_ai==0.3.299 litestar==2.25.0 llama-index-core==0.14.26 manim==0.22.0 nicegui==4.2.0 optuna==5.1.0
  pandera==0.37.1 pdm==2.29.4 piccolo==1.40.0 poetry==2.5.4 pydantic-settings==2.16.4 pyinfra==3.10.0
  pymatgen==2026.10.24 pytest==9.2.0 sanic==25.12.1 shiny==1.8.0 sqlglot==30.41.0 strawberry-graphql==0.350.5
  textual==8.2.8 tox==4.71.1 trio==0.35.0 zarr==3.5.0`);
const BSD = list(`
  celery==5.7.0 holoviews==1.23.2 pint==0.26.2 scrapy==2.19.0 skrub==0.11.0 sphinx==9.2.0 starlette==1.11.2
  wagtail==8.1.1`);
const APACHE = list(`
  cirq-core==1.8.0 crawlee==1.11.0 dagster==1.13.35 dlt==1.31.0 dvc==3.68.0 faststream==0.7.8 haystack-ai==3.4.1
  ibis-framework==12.0.0 kedro==1.7.0 lightning==2.6.6 mesa==3.5.4 peft==0.22.0 prefect==3.10.0 reflex==0.10.1
  streamlit==1.69.0 tortoise-orm==1.1.9 xarray==2026.12.0`);

/** The head is fitted on `training`. Settings are chosen on `tuning` and `validation`, and none on `reported`. */
export const PACKAGES = {
  training: [...MIT, ...BSD, ...APACHE],
  tuning: list(`
    langgraph==1.3.6 crawl4ai==0.9.5 browser-use==1.0.12 cyclopts==5.10.0 markitdown==0.1.10`),
  validation: list(`
    pydantic-ai-slim==2.85.0 smolagents==1.26.0 mcp==2.4.1 openai-agents==0.30.0 narwhals==2.31.0 posting==2.11.1`),
  reported: list('marimo==0.26.1 instructor==1.18.0 google-adk==2.17.1 dspy==3.5.1 agno==3.1.10'),
};

export type Split = keyof typeof PACKAGES;

export const PYTHON = process.env.PYTHON ?? 'python3';
const FOLDER = resolve(__dirname, '../.cache/packages');

/** The folder of a wheel's files. Nothing in it is ever run. */
export function fetchPackage(requirement: string): string {
  return unpacked(requirement, (scratch) => {
    const flags = ['-q', '--no-deps', '--only-binary=:all:', '--ignore-requires-python', '-d', scratch];
    execFileSync(PYTHON, ['-m', 'pip', 'download', ...flags, requirement]);
    const wheel = readdirSync(scratch).find((name) => name.endsWith('.whl'))!;
    execFileSync(PYTHON, ['-m', 'zipfile', '-e', join(scratch, wheel), join(scratch, 'files')]);
  });
}

/** The same for `NAME@VERSION` from npm. */
export function fetchNpmPackage(name: string): string {
  return unpacked(`npm-${name.replace('/', '-')}`, (cwd) => {
    const archive = execFileSync('npm', ['pack', '--silent', '--ignore-scripts', name], { cwd, encoding: 'utf8' });
    execFileSync('tar', ['xzf', archive.trim(), '--one-top-level=files', '--strip-components=1'], { cwd });
  });
}

/** `unpack` fills `files` in a scratch folder, so that the result appears whole or not at all. */
function unpacked(name: string, unpack: (scratch: string) => void): string {
  const folder = join(FOLDER, name);
  if (existsSync(folder)) return folder;
  const scratch = `${folder}.unfinished`;
  mkdirSync(scratch, { recursive: true });
  unpack(scratch);
  renameSync(join(scratch, 'files'), folder);
  rmSync(scratch, { recursive: true });
  return folder;
}
