/** Makes the page's elements. Strings become text nodes, and nothing is ever parsed as HTML. */
import type { Phrase } from '../../analysis/sentences';
import type { Shape } from '../../explanation/diagrams/drawing';

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function button(label: string, title: string, onclick: () => void): HTMLElement {
  return Object.assign(element('button', '', label), { title, onclick });
}

export function written(phrase: Phrase): (Node | string)[] {
  return phrase.map((part) => (typeof part === 'string' ? part : element('code', '', part.code)));
}

export function drawn({ tag, attributes, children }: Shape): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children.map((child) => (typeof child === 'string' ? child : drawn(child))));
  return made;
}

/** Makes `items` one stop for Tab. The arrow keys move among them, and Enter or Space does what a click does. */
export function choosable(items: (HTMLElement | SVGElement)[], choose: (index: number) => void): void {
  items.forEach((item, index) => {
    item.setAttribute('role', 'button');
    item.tabIndex = index ? -1 : 0;
    item.onclick = () => choose(index);
    item.onfocus = () => items.forEach((other) => (other.tabIndex = other === item ? 0 : -1));
    item.onkeydown = (event) => {
      const moves: Record<string, number> = {
        ArrowDown: index + 1,
        ArrowRight: index + 1,
        ArrowUp: index - 1,
        ArrowLeft: index - 1,
        Home: 0,
        End: items.length - 1,
      };
      if (event.key === 'Enter' || event.key === ' ') choose(index);
      else if (event.key in moves) items[moves[event.key]]?.focus();
      else return;
      event.preventDefault();
    };
  });
}
