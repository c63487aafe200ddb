/** The panel's page. It shows what the host sends, and tells the host what the user does. */
import type { Span } from '../../analysis/program';
import { linesOf } from '../../analysis/sentences';
import { lineageOf } from '../../explanation/lineage';
import { brokenNote, summariesOf } from '../../explanation/prose';
import { button, element } from './elements';
import { FlowSection, byModel } from './flow-section';
import type { ShownDescription } from '../../explanation/topics';
import type { FromPage, ToPage } from './messages';

const host = acquireVsCodeApi<number>();
const tell = (message: FromPage): void => host.postMessage(message);
const select = (span: Span | null): void => void (span && tell({ type: 'select', span }));

let shown: (ToPage & { type: 'show' }) | undefined;
let picked: number | null = null;
let writing = false;

const title = element('h1', '');
const place = element('p', 'quiet');
const notice = Object.assign(element('p', 'notice'), { role: 'status', hidden: true });
const summary = Object.assign(element('div', 'summary'), { ariaLive: 'polite' });
const pin = button('Pin', 'Stay on this code when the cursor leaves it', () => tell({ type: 'pin' }));
const copy = button('Copy', 'Copy as Markdown with Mermaid', () => tell({ type: 'copy' }));
const describe = button('', 'Have the model say what the code is for', () =>
  tell({ type: writing ? 'stop' : 'describe' }),
);
const docstring = button('Insert as docstring', 'Put the summary at the top of the function', () =>
  tell({ type: 'docstring' }),
);
const data = new FlowSection('Data flow', {
  choose(span, id) {
    pick(picked === id ? null : id);
    select(span);
  },
  save: () => tell({ type: 'save', diagram: 'data' }),
});
const control = new FlowSection('Control flow', {
  choose: select,
  save: () => tell({ type: 'save', diagram: 'control' }),
});
const summarySection = element(
  'section',
  'words',
  element('header', '', element('h2', '', 'Summary'), docstring, describe),
  summary,
);
/** A narrow panel shows one flow at a time. */
const sections = [control, data];
const tabs = sections.map((section, index) => button(section.element.ariaLabel!, '', () => chooseTab(index)));
const content = element(
  'main',
  '',
  summarySection,
  element('nav', '', ...tabs),
  element('div', 'flows', control.element, data.element),
);
document.body.append(element('header', 'top', element('div', '', title, place), pin, copy), notice, content);
content.hidden = true;

function chooseTab(chosen: number): void {
  host.setState(chosen);
  tabs.forEach((tab, index) => (tab.ariaPressed = String(index === chosen)));
  sections.forEach((section, index) => section.element.classList.toggle('behind', index !== chosen));
}

function pick(value: number | null): void {
  tell({ type: 'pick', value: (picked = value) });
  if (value === null) return sections.forEach((section) => section.light(null));
  const { values } = shown!.explanation;
  const { origins, results } = lineageOf(values, value);
  const lightOf = (...ids: number[]): string =>
    ids.every((id) => origins.has(id)) ? 'origin' : ids.every((id) => results.has(id)) ? 'result' : '';
  data.light({ box: (id) => (id === value ? 'picked' : lightOf(id)), link: lightOf });
  const { writes, changes, reads } = values[value];
  const isIn = (box: Span | null, spans: Span[]): boolean =>
    spans.some(({ line }) => box && box.line <= line && line <= box.endLine);
  control.light({
    box: (_, span) => (isIn(span, [...writes, ...changes]) ? 'origin' : isIn(span, reads) ? 'result' : ''),
    link: () => '',
  });
}

function say(text: string | null): void {
  notice.textContent = text;
  notice.hidden = text === null;
}

function show(message: ToPage & { type: 'show' }): void {
  const { explanation, diagrams, file } = message;
  const same = shown?.file === file && shown.explanation.title === explanation.title;
  shown = message;
  content.hidden = copy.hidden = false;
  title.textContent = explanation.title;
  place.textContent = `${file}, ${linesOf(explanation.span)}`;
  say(brokenNote(explanation));
  data.show(diagrams.data, explanation.dataFlow, same);
  control.show(diagrams.control, explanation.controlFlow, same);
  pick(null);
}

function showDescription(shownDescription: ShownDescription): void {
  if (!shown) return;
  const { state } = shownDescription;
  const { explanation, writable } = shown;
  const summaries = summariesOf(explanation, shownDescription.words).map((text) =>
    element('p', '', byModel(text, state === 'stale')),
  );
  const absent = {
    none: 'The flows below are computed from the code. A model can add what it is for.',
    writing: 'The model is reading the code…',
  };
  const instead =
    state === 'none' || state === 'writing'
      ? absent[state]
      : 'The model has no summary that can be trusted. Only kinds of sentence that were measured right nine times in ten are shown.';
  summary.replaceChildren(...(summaries.length ? summaries : [element('p', 'quiet', instead)]));
  writing = state === 'writing';
  describe.textContent = { none: 'Describe', writing: 'Stop', written: 'Describe again', stale: 'Describe again' }[
    state
  ];
  describe.classList.toggle('primary', state === 'none' || state === 'stale');
  docstring.hidden = !(writable && explanation.kind === 'function' && summaries.length > 0 && state !== 'stale');
  for (const section of sections) section.showDescription(shownDescription);
}

window.addEventListener('message', ({ data: message }: MessageEvent<ToPage>) => {
  switch (message.type) {
    case 'show':
      return show(message);
    case 'description':
      return showDescription(message);
    case 'cursor':
      return control.showCursor(message.line);
    case 'pinned':
      return pin.setAttribute('aria-pressed', String(message.pinned));
    case 'notice':
      shown = undefined;
      content.hidden = copy.hidden = true;
      title.textContent = place.textContent = '';
      return say(message.text);
  }
});
window.addEventListener('keydown', ({ key }) => key === 'Escape' && pick(null));
chooseTab(host.getState() ?? 0);
tell({ type: 'ready' });
