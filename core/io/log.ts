export interface LogEvent {
  level: 'debug' | 'info' | 'warn' | 'error';
  msg: string;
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
