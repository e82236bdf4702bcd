/** Ticking on animation frames. */

/** It asks for frames only while there is work, so an idle animator costs nothing and can be dropped. */
export class FrameLoop {
  private isWanted = false;
  private request: number | undefined;
  /** The time of the last frame, unless the page has been hidden or at rest since. */
  private last: number | undefined;

  /** `tick` returns whether another frame is needed. */
  constructor(private readonly tick: (seconds: number) => boolean) {}

  get isOn(): boolean {
    return this.isWanted;
  }

  set isOn(isOn: boolean) {
    if (isOn && typeof requestAnimationFrame !== "function") {
      throw new Error("there are no animation frames here: call `tick` yourself");
    }
    this.isWanted = isOn;
    if (isOn) this.wake();
    else this.rest();
  }

  wake(): void {
    if (!this.isWanted || this.request !== undefined) return;
    this.request = requestAnimationFrame(this.onFrame);
    globalThis.document?.addEventListener("visibilitychange", this.forgetTime);
  }

  private rest(): void {
    if (this.request === undefined) return;
    cancelAnimationFrame(this.request);
    this.request = this.last = undefined;
    globalThis.document?.removeEventListener("visibilitychange", this.forgetTime);
  }

  private readonly forgetTime = (): void => {
    this.last = undefined;
  };

  private readonly onFrame = (now: number): void => {
    const seconds = globalThis.document?.hidden ? 0 : Math.max(0, now - (this.last ?? now)) / 1000;
    this.last = now;
    this.request = requestAnimationFrame(this.onFrame);
    if (!this.tick(seconds)) this.rest();
  };
}
