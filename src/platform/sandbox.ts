/** Runs a trial in QuickJS, compiled to WASM. It is given no function of the host, and so has no files, network or processes. */
import variant from '@jitl/quickjs-singlefile-cjs-release-sync';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSContext } from 'quickjs-emscripten-core';
import { transform } from 'sucrase';
import type { Interpreter, Trial, TrialResult } from '../languages/interpreter';

/** Node's types lack it. */
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

const LIMITS = { bytes: 256e6, stackBytes: 2e6, trialMs: 400, preparingMs: 15_000 };
const LONGEST_VALUE = 200;
const PAGE_BYTES = 65_536;
/** What the WASM module asks for at its start. */
const FIRST_PAGES = 256;

export class Sandbox {
  private readonly contexts = new Map<Interpreter, Promise<QuickJSContext>>();
  private deadline = 0;

  /** `root` is the folder that holds dist/. */
  constructor(private readonly root: string) {}

  async run(interpreter: Interpreter, { program, expression, expected }: Trial): Promise<TrialResult> {
    if (!this.contexts.has(interpreter)) this.contexts.set(interpreter, this.start(interpreter));
    const context = await this.contexts.get(interpreter)!;
    const call = (name: string, ms: number, ...values: unknown[]): unknown =>
      this.evaluate(context, `${name}(...${JSON.stringify(values)})`, ms);
    try {
      const code = interpreter.isScript ? transform(program, { transforms: ['typescript', 'imports'] }).code : program;
      call('prepare', LIMITS.preparingMs, code);
      const [verdict, got] = call('check', LIMITS.trialMs, code, expression, expected) as string[];
      return { verdict: verdict as TrialResult['verdict'], got: String(got).slice(0, LONGEST_VALUE) };
    } catch (error) {
      // After anything but an interruption, the interpreter's memory cannot be trusted.
      if (!(error instanceof SyntaxError) && performance.now() < this.deadline) this.contexts.delete(interpreter);
      return { verdict: 'unknown', got: '' };
    }
  }

  private async start({ scripts }: Interpreter): Promise<QuickJSContext> {
    // In WASM, QuickJS's own limit holds for each allocation, and not for their sum.
    const wasmMemory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: Math.floor(LIMITS.bytes / PAGE_BYTES) });
    const runtime = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))).newRuntime({
      maxStackSizeBytes: LIMITS.stackBytes,
      interruptHandler: () => performance.now() > this.deadline,
    });
    const context = runtime.newContext();
    for (const script of scripts) {
      const code =
        typeof script === 'string' ? script : readFileSync(join(this.root, 'dist', basename(script.file)), 'utf8');
      this.evaluate(context, `${code}\n;null`, LIMITS.preparingMs);
    }
    return context;
  }

  private evaluate(context: QuickJSContext, code: string, ms: number): unknown {
    this.deadline = performance.now() + ms;
    return context.unwrapResult(context.evalCode(code)).consume((value): unknown => context.dump(value));
  }
}
