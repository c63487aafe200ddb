/** `npm run bench -- NAME [ARGUMENT…]` runs one benchmark; with no name, all that need no argument. docs/measurements/ describes them. */
const BENCHMARKS = [
  'replay',
  'recorded',
  'typing',
  'raw-speed',
  'block-speed',
  'mask-share',
  'keystroke',
  'memory',
  'editor',
  'editor-replay',
  'first-run',
  'grammar',
  'languages',
  'go',
  'compiled',
  'compiled-flow',
  'masks',
  'limits',
  'scaling',
  'fuzz',
  'soak',
  'promise',
  'final-check',
  'derivations',
  'infilling',
  'ablation',
  'zero-shot',
  'context',
  'logits',
  'architectures',
  'generation',
  'generation-speed',
  'project',
  'flow',
  'findings',
  'names',
  'script-trace',
  'generated-code',
  'privacy',
  'words',
  'llama-server',
];

async function main([name, ...args]: string[]) {
  if (name && !BENCHMARKS.includes(name)) throw new Error(`Choose one of: ${BENCHMARKS.join(', ')}`);
  for (const chosen of name ? [name] : BENCHMARKS.filter((one) => !one.startsWith('compiled'))) {
    console.log(`\n${chosen}`);
    await (await import(`./${chosen}`)).default(...args);
  }
}

// An editor's server would keep the process alive.
void main(process.argv.slice(2)).then(() => process.exit());
