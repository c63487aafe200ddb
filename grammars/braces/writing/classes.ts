/** How Java and C# declare classes, methods and variables: the type first, and then the name. */
import { namesByPatterns } from '../../conventions';
import { CHANGED_NAME, NAME, pattern, type BraceWriting } from './writing';

const MODIFIER = String.raw`(?:public|protected|private|internal|static|final|abstract|sealed|partial|readonly|const|virtual|override|async|synchronized|native|default|extern|unsafe|volatile|transient|required|file)\s+`;
const NO_TYPE = String.raw`(?!(?:return|throw|new|else|await|yield|case|goto|using|package|import|assert|do|break|continue)\b)`;
const TYPE = String.raw`${NO_TYPE}(?:[\p{ID_Continue}.]+(?:<[^=;{]*>)?|\([^()]*,[^()]*\))[?\[\],*]*`;

export const CLASS_SYNTAX = {
  symbols: {
    class: pattern(
      String.raw`^(?:${MODIFIER})*(?:record\s+)?(?:class|interface|enum|record|struct|namespace(?![^{]*;))\s+(${NAME})`,
    ),
    function: pattern(
      String.raw`^(?:(?:${MODIFIER})*(?:<[^(]*>\s*)?${TYPE}\s+|(?:${MODIFIER})+)(${NAME})\s*(?:<[^(]*>)?\(`,
    ),
    variable: pattern(String.raw`^(?:${MODIFIER})*${TYPE}\s+(${NAME})\s*[=;,{]`),
  },
  parameters: pattern(String.raw`\s(${NAME})\s*(?=[,)=])`, 'g'),
  placeholder: {
    always: /^throw new ((System\.)?NotImplementedException\(|UnsupportedOperationException\(\))/,
    byMessage: /^throw new [\w.]+\(/,
  },
  functionWord: 'static',
  writesTypeFirst: true,
  hasBareMembers: true,
  initializedBy: namesByPatterns([String.raw`^(?:${MODIFIER})*(?:static\s*\{|\p{Lu}\w*\s*\()`, CHANGED_NAME]),
  otherNamesOf: namesByPatterns(
    [String.raw`^(?:${MODIFIER})*${TYPE}\s+${NAME}\s*[=,]`, String.raw`,\s*(${NAME})\s*[=,;]`],
    // The extension methods of a class.
    [String.raw`^[^{]*\bstatic\s[^{]*\bclass\s`, String.raw`(${NAME})(?:<[^(]*>)?\(\s*this\s`],
  ),
  asMethod: (definition) => (definition === 'static' ? 'public' : definition),
  promisesValue: (header) =>
    /[\w>\]?]\s+\w+\s*[(<]/.test(header.replace(/\b(void|Task|public|private|protected)\s+\w+\s*\(.*/s, '')),
} satisfies Partial<BraceWriting>;
