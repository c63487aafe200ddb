/** Which tokens the head chooses among. It is trained on the same ones. */

const MAX_CONTENDERS = 8;
/** A token this much less likely than the best allowed one is out of the running. */
const OUT_OF_REACH = Math.log(0.002);

/** `choices` are best first, and `allow` gives null for one that the mask forbids. */
export function contendersAmong<Choice extends { logProbability: number }, Allowed>(
  choices: Choice[],
  allow: (choice: Choice) => Allowed | null,
): Allowed[] {
  const contenders: Allowed[] = [];
  let floor = -Infinity;
  for (const choice of choices) {
    if (choice.logProbability < floor || contenders.length === MAX_CONTENDERS) break;
    const allowed = allow(choice);
    if (allowed && contenders.push(allowed) === 1) floor = choice.logProbability + OUT_OF_REACH;
  }
  return contenders;
}
