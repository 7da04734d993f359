/** One opening of a view, at `#NAME` or `#NAME=ARGUMENT`. */
export interface Visit {
  argument: string;
  /** Aborted when the visitor leaves. Give it to each listener, timer and worker that would outlast the view. */
  signal: AbortSignal;
}

export interface View {
  name: string;
  title: () => string;
  /** Whether it has a link in the header. */
  isListed: boolean;
  /** For a listed view that needs one. Its link is hidden while this gives null. */
  argument?: () => string | null;
  open: (root: HTMLElement, visit: Visit) => void;
}
