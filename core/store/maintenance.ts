export { exportState } from './maintenance/export.ts';
export { importState } from './maintenance/import.ts';
export type { Kinds } from './maintenance/kinds.ts';
export { type Repair, repairState } from './maintenance/repair.ts';
export { type Problem, type Verification, verifyState } from './maintenance/verify.ts';
