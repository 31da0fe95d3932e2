import { createHook, type HookCallbacks } from 'node:async_hooks';

/** Node has no public way to tell when a timer is due, or to change that. */
export interface Timer extends NodeJS.Timeout {
  _idleStart: number;
  _idleTimeout: number;
  _destroyed: boolean;
}

/** These run at once, or when something else does. */
const PROMPT = new Set(['PROMISE', 'Microtask', 'TickObject', 'Immediate']);

const hookOn = (init: HookCallbacks['init']) =>
  createHook({ init, trackPromises: false } as HookCallbacks).enable();
const marksOnPromises = () => Reflect.ownKeys(Promise.resolve()).length;

/** Where Node does not know `trackPromises`, a hook gives tests other promises than they had in the survey, unless one is on already. */
export function canKeepAgenda(): boolean {
  const before = marksOnPromises();
  const hook = hookOn(() => {});
  const after = marksOnPromises();
  hook.disable();
  return after === before;
}

/** The timers that have been set since it was made, by any means and whether or not they keep the process alive. */
export class Agenda {
  /** Something else has been started, which takes its own time. */
  hasOtherWork = false;
  /** For a timer that has been brought forward, its new start and delay. */
  readonly #timers = new Map<Timer, { readonly start: number; readonly delay: number } | undefined>();
  readonly #hook;

  constructor(onOtherWork: () => void) {
    this.#hook = hookOn((_id, type, _trigger, resource) => {
      if (type === 'Timeout') this.#timers.set(resource as Timer, undefined);
      else if (!PROMPT.has(type)) {
        this.hasOtherWork = true;
        onOtherWork();
      }
    });
  }

  forget(timer: Timer): void {
    this.#timers.delete(timer);
  }

  /** When the timers are due, in order, on the clock of `_idleStart`. */
  dueTimes(): number[] {
    return this.#pending().map(({ due }) => due);
  }

  /** Has each timer fire this much sooner, in the same order. None of their callbacks may be running. */
  bringForward(ms: number, now: number): void {
    for (const { timer, due } of this.#pending()) {
      const [own, delay] = [timer._idleTimeout, due - ms - now];
      timer._idleTimeout = delay;
      timer.refresh();
      // That is for the test's next `refresh()`.
      timer._idleTimeout = own;
      this.#timers.set(timer, { start: timer._idleStart, delay });
    }
  }

  close(): void {
    this.#hook.disable();
  }

  #pending(): { timer: Timer; due: number }[] {
    for (const timer of this.#timers.keys()) if (timer._destroyed) this.forget(timer);
    return [...this.#timers]
      .map(([timer, moved]) => {
        const delay = moved?.start === timer._idleStart ? moved.delay : Math.trunc(timer._idleTimeout);
        return { timer, due: timer._idleStart + delay };
      })
      .sort((a, b) => a.due - b.due);
  }
}
