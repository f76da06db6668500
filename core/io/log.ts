export interface LogEvent {
  level: 'debug' | 'info' | 'warn' | 'error';
  msg: string;
  /** More than a line of progress has room for. */
  detail?: string;
  domain?: string;
  run?: string;
  post?: string;
  step?: string;
  /** On the end of a step: how long it took, and what its model call cost. */
  ms?: number;
  usd?: number;
}

/** Where work says what it is doing. A terminal shows it as progress; the daemon writes it as JSON lines. */
export type Log = (event: LogEvent) => void;
