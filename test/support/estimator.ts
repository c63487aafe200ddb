/** The unbiased estimate of pass@k from `passed` of `samples`: one less the chance that `k` of them all fail. */
export function passAt(k: number, samples: number, passed: number) {
  let allFail = 1;
  for (let drawn = 0; drawn < k; drawn++) allFail *= Math.max(0, samples - passed - drawn) / (samples - drawn);
  return 1 - allFail;
}
