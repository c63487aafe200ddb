/** The parts of the standard library that programs commonly use. */
import { words } from '../tree';

export const MODULES = words(
  `abc argparse array ast asyncio base64 binascii bisect builtins calendar cmath codecs collections concurrent
  configparser contextlib copy csv ctypes dataclasses datetime decimal difflib enum errno fnmatch fractions
  functools gc getpass glob gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools json locale
  logging math mimetypes multiprocessing numbers operator os pathlib pickle platform pprint queue random re
  secrets select shlex shutil signal socket sqlite3 ssl stat statistics string struct subprocess sys tarfile
  tempfile textwrap threading time timeit tomllib traceback types typing unicodedata unittest urllib uuid warnings
  weakref xml zipfile zlib`,
);

/** Those that importing their package does not bring. */
export const SUBMODULES = `urllib.parse urllib.request urllib.error concurrent.futures http.client http.server
  xml.etree.ElementTree xml.dom.minidom logging.handlers logging.config importlib.util unittest.mock`.split(/\s+/);

const MEMBERS_BY_MODULE = {
  abc: 'ABC abstractmethod',
  bisect: 'bisect_left bisect_right insort',
  collections: 'ChainMap Counter OrderedDict defaultdict deque namedtuple',
  'concurrent.futures': 'ProcessPoolExecutor ThreadPoolExecutor as_completed',
  contextlib: 'contextmanager suppress',
  copy: 'deepcopy',
  dataclasses: 'asdict dataclass',
  datetime: 'timedelta timezone',
  decimal: 'Decimal',
  enum: 'Enum IntEnum',
  fractions: 'Fraction',
  functools: 'cmp_to_key lru_cache partial reduce wraps',
  heapq: 'heapify heappop heappush nlargest nsmallest',
  io: 'BytesIO StringIO',
  itertools: 'accumulate combinations combinations_with_replacement groupby islice permutations zip_longest',
  math: 'ceil cos factorial floor gcd hypot isqrt log10 log2 pi radians sin sqrt tan',
  operator: 'attrgetter itemgetter',
  pathlib: 'Path',
  random: 'randint randrange shuffle',
  time: 'sleep',
  typing: 'Any Callable Dict Iterable Iterator List Mapping NamedTuple Optional Sequence Set Tuple TypeVar Union',
  'urllib.parse': 'urlencode urljoin urlparse',
  uuid: 'uuid4',
};

/** The module of each name that is known without it, and that no one would give to a variable. */
export const MEMBERS = new Map(
  Object.entries(MEMBERS_BY_MODULE).flatMap(([module, names]) => names.split(' ').map((name) => [name, module])),
);
