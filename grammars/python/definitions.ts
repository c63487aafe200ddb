/** The lines that would define a name which the code reads. */

/** The modules of the standard library that programs commonly use. */
const MODULES = new Set(
  `abc argparse array ast asyncio base64 binascii bisect builtins calendar cmath codecs collections concurrent
  configparser contextlib copy csv ctypes dataclasses datetime decimal difflib enum errno fnmatch fractions
  functools gc getpass glob gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools json locale
  logging math mimetypes multiprocessing numbers operator os pathlib pickle platform pprint queue random re
  secrets select shlex shutil signal socket sqlite3 ssl stat statistics string struct subprocess sys tarfile
  tempfile textwrap threading time timeit tomllib traceback types typing unicodedata unittest urllib uuid warnings
  weakref xml zipfile zlib`.split(/\s+/),
);
const ALIASES = new Map([
  ['np', 'numpy'],
  ['pd', 'pandas'],
  ['plt', 'matplotlib.pyplot'],
]);

/** `dotted` says whether the code reads an attribute of it: a `string` or `time` alone is a variable. */
export function definingLines(name: string, dotted: boolean): [string, string][] {
  if (dotted && MODULES.has(name)) return [[`import ${name}`, '']];
  if (ALIASES.has(name)) return [[`import ${ALIASES.get(name)} as ${name}`, '']];
  return [
    [`${name} =`, ' 0'],
    [`for ${name} in`, ' x:'],
  ];
}
