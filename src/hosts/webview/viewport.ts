/** A window on a diagram. It pans by scrolling or dragging, and zooms by keys, buttons or Ctrl and the wheel. */
import { element } from './elements';

const ZOOM = { step: 1.25, least: 0.1, most: 3, readable: 0.75 };
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 4;

export class Viewport {
  readonly element = element('div', 'viewport');
  private svg: SVGSVGElement | null = null;
  private scale = 1;
  /** Until the user zooms, the scale follows the panel's width. */
  private automatic = true;

  constructor() {
    const view = this.element;
    new ResizeObserver(() => this.automatic && this.fitWidth()).observe(view);
    view.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { left, top } = view.getBoundingClientRect();
      this.zoomTo(this.scale * ZOOM.step ** -Math.sign(event.deltaY), event.clientX - left, event.clientY - top);
    };
    view.onkeydown = ({ key }) => {
      if (key === '0') this.fit();
      else if (key === '+' || key === '=' || key === '-') this.zoom(key === '-' ? -1 : 1);
    };
    view.onpointerdown = (press) => {
      const [left, top] = [view.scrollLeft, view.scrollTop];
      const onScrollBar =
        press.target === view && (press.offsetX > view.clientWidth || press.offsetY > view.clientHeight);
      view.onpointermove = ({ buttons, clientX, clientY, pointerId }) => {
        const [right, down] = [clientX - press.clientX, clientY - press.clientY];
        if (buttons !== 1 || onScrollBar || Math.hypot(right, down) < DRAG_PIXELS) return;
        view.setPointerCapture(pointerId);
        view.scrollTo(left - right, top - down);
      };
    };
  }

  /** `same` keeps the zoom and the place, for the same code after an edit. */
  show(content: SVGSVGElement | HTMLElement, same: boolean): void {
    const { scrollLeft, scrollTop } = this.element;
    this.svg = content instanceof SVGSVGElement ? content : null;
    this.element.replaceChildren(content);
    this.automatic ||= !same;
    if (this.automatic) this.fitWidth();
    else this.resize(this.scale);
    this.element.scrollTo(same ? scrollLeft : 0, same ? scrollTop : 0);
    const first = content.querySelector('.box');
    if (first && !same) this.reveal(first);
  }

  zoom(steps: number): void {
    this.zoomTo(this.scale * ZOOM.step ** steps, this.element.clientWidth / 2, this.element.clientHeight / 2);
  }

  /** All of it at once. */
  fit(): void {
    if (!this.svg) return;
    const { width, height } = this.svg.viewBox.baseVal;
    const tallest = parseFloat(getComputedStyle(this.element).maxHeight) - 2;
    this.zoomTo(Math.min(1, (this.element.offsetWidth - 2) / width, tallest / height), 0, 0);
  }

  /** Scrolls this window alone, and never the page. */
  reveal(box: Element): void {
    const [view, at] = [this.element, box].map((one) => one.getBoundingClientRect());
    if (at.top >= view.top && at.bottom <= view.bottom && at.left >= view.left && at.right <= view.right) return;
    this.element.scrollBy(
      (at.left + at.right - view.left - view.right) / 2,
      (at.top + at.bottom - view.top - view.bottom) / 2,
    );
  }

  private fitWidth(): void {
    if (this.svg)
      this.resize(
        Math.max(ZOOM.readable, Math.min(1, (this.element.offsetWidth - 14) / this.svg.viewBox.baseVal.width)),
      );
  }

  /** The point at `x` and `y` in the window stays where it is. */
  private zoomTo(scale: number, x: number, y: number): void {
    const { scrollLeft, scrollTop } = this.element;
    const before = this.scale;
    this.automatic = false;
    this.resize(Math.min(ZOOM.most, Math.max(ZOOM.least, scale)));
    this.element.scrollTo(((scrollLeft + x) * this.scale) / before - x, ((scrollTop + y) * this.scale) / before - y);
  }

  private resize(scale: number): void {
    this.scale = scale;
    for (const side of ['width', 'height'] as const)
      this.svg?.setAttribute(side, String(Math.floor(this.svg.viewBox.baseVal[side] * scale)));
  }
}
