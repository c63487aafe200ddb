import type { Declaration } from '../../src/languages/definition';
import { definingLines } from './definitions';
import { documenting } from './documenting';
import { addsEarlyError } from './early-errors';
import { flow } from './flow/description';
import { missingNames, unknownNames } from './names';
import { opensScope } from './outline';
import { versionInPyproject } from './project';
import { writing } from './writing/writing';

export const python: Declaration = {
  id: 'python',
  grammar: ['python'],
  placeholders: ['pass', '...'],
  addsEarlyError,
  unknownNames: ({ statements, someLine }) => unknownNames(statements(opensScope), someLine),
  missingNames: ({ statements, someLine }) => missingNames(statements(opensScope), someLine),
  definingLines,
  // A `yield` that never runs still makes a generator.
  cutsOff: (jump, next) => /^(return|raise|break|continue)\b/.test(jump) && !/^yield\b/.test(next),
  hasOnlyOwnMembers: (header, body) =>
    /^\s*class \w+(\((object)?\))?:/.test(header) &&
    !/Mixin/.test(header) &&
    !body.some((line) => /__getattr|setattr\(|__dict__|__slots__/.test(line)),
  flow,
  writing,
  documenting,
  defaultVersion: '3.10',
  projectFiles: { 'pyproject.toml': versionInPyproject },
};
