/** Pairs of releases whose added lines the replay types. All are newer than the bundled model. */
import { basename, resolve } from 'node:path';
import { fetchNpmPackage, fetchPackage } from '../packages';

export type ReplayLanguage = 'python' | 'typescript' | 'go' | 'java' | 'rust' | 'csharp';
/** Models are fitted, and settings chosen, on `tuning`. Nothing is chosen on `reported`, or on two folders `OLDER,NEWER`. */
export type ReplaySplit = 'tuning' | 'reported' | `${string},${string}`;

/** A package's name, its older version and its newer one. */
const RELEASES: Record<string, Record<string, string[]>> = {
  python: {
    tuning: [
      'langgraph 1.2.13 1.3.6',
      'crawl4ai 0.8.0 0.9.5',
      'cyclopts 5.1.1 5.10.0',
      'narwhals 2.20.0 2.31.0',
      'mcp 2.0.0 2.4.1',
      'openai-agents 0.26.0 0.30.0',
      'crawlee 1.7.0 1.11.0',
      'pdm 2.26.0 2.29.4',
      'tox 4.67.1 4.71.1',
      'faststream 0.7.0 0.7.8',
    ],
    reported: [
      'marimo 0.25.0 0.26.1',
      'instructor 1.16.0 1.18.0',
      'google-adk 2.15.0 2.17.1',
      'dspy 3.3.0 3.5.1',
      'agno 3.1.0 3.1.10',
      'textual 7.0.2 8.2.8',
    ],
  },
  typescript: {
    tuning: [
      '@tanstack/db 0.11.0 0.15.2',
      '@tanstack/router-core 1.171.20 1.172.0',
      '@trpc/server 11.15.0 11.37.2',
      '@tiptap/core 3.30.2 3.35.3',
      '@electric-sql/client 1.5.5 1.5.28',
      '@ai-sdk/openai 4.0.107 4.0.145',
      'effect 4.1.7 4.2.2',
    ],
    reported: [
      '@tanstack/ai 0.53.0 0.58.0',
      '@livekit/agents 1.6.4 1.9.0',
      '@tldraw/editor 5.4.1 5.6.2',
      '@assistant-ui/react 0.15.17 0.15.37',
      'ai 7.0.185 7.1.21',
    ],
  },
};

/** `older` and `newer` are folders of source files. */
export interface Release {
  name: string;
  older: string;
  newer: string;
}

export function releasesOf(language: ReplayLanguage, split: ReplaySplit): Release[] {
  const [from, to] = split.split(',').map((folder) => resolve(folder));
  if (to) return [{ name: basename(to), older: from, newer: to }];
  return RELEASES[language][split].map((entry) => {
    const [name, ...versions] = entry.split(' ');
    const [older, newer] = versions.map((version) =>
      language === 'python' ? fetchPackage(`${name}==${version}`) : `${fetchNpmPackage(`${name}@${version}`)}/src`,
    );
    return { name, older, newer };
  });
}
