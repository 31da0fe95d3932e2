interface Target {
  addEventListener(...args: unknown[]): void;
  removeEventListener(...args: unknown[]): void;
}

interface Element extends Target {
  innerHTML: string;
  getAttributeNames(): string[];
  getAttribute(name: string): string;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
}

interface Window extends Target {
  readonly document?: Target & { cookie: string; documentElement: Element; head: Element; body: Element };
  readonly location: { readonly href: string };
  readonly history: { readonly state: unknown; replaceState(state: null, title: string, url: string): void };
  readonly localStorage?: { clear?(): void };
  readonly sessionStorage?: { clear?(): void };
}

/** In a DOM environment, notes the page as it is now and returns what brings that back. */
export function domReset(): (() => void) | undefined {
  const window = globalThis as unknown as Window;
  const { document } = window;
  if (!document) return undefined;
  const { href } = window.location;
  const removals: (() => void)[] = [];
  for (const target of [window, document, document.body]) {
    const add = target.addEventListener.bind(target);
    const remove = target.removeEventListener.bind(target);
    target.addEventListener = (...args) => {
      removals.push(() => remove(...args));
      add(...args);
    };
  }
  // Libraries hold on to these elements, so they are emptied rather than replaced.
  const resets = [
    attributeReset(document.documentElement),
    contentReset(document.head),
    contentReset(document.body),
  ];
  return () => {
    for (const reset of [...removals.splice(0), ...resets]) reset();
    window.localStorage?.clear?.();
    window.sessionStorage?.clear?.();
    for (const cookie of document.cookie.split('; ').filter(Boolean))
      document.cookie = `${cookie}; max-age=0`;
    if (window.location.href !== href || window.history.state) window.history.replaceState(null, '', href);
  };
}

function attributeReset(element: Element): () => void {
  const attributes = element.getAttributeNames().map((name) => [name, element.getAttribute(name)] as const);
  return () => {
    for (const name of element.getAttributeNames()) element.removeAttribute(name);
    for (const [name, value] of attributes) element.setAttribute(name, value);
  };
}

function contentReset(element: Element): () => void {
  const { innerHTML } = element;
  const resetAttributes = attributeReset(element);
  return () => {
    if (element.innerHTML !== innerHTML) element.innerHTML = innerHTML;
    resetAttributes();
  };
}
