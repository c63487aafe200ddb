/** Runs one test, inside the extension host or outside it, and keeps its failure for the report. */

export interface Result {
  name: string;
  error: string | null;
  seconds: number;
}

export async function resultOf(name: string, body: () => Promise<unknown>): Promise<Result> {
  const started = Date.now();
  const error = await body().then(
    () => null,
    ({ stack }) => String(stack),
  );
  return { name, error, seconds: Math.round((Date.now() - started) / 1000) };
}
