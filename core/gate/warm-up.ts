/** Long enough for a call that is about to start to have started. */
const HEAD_START_MS = 50;

let isWarm = false;

/**
 * The gate's first use loads its libraries and compiles hundreds of patterns. Called just before a model call, this does
 * that while the process has nothing else to do. Nothing waits for it, and what fails here fails again where it matters.
 */
export function warmUpGate(): void {
  if (!isWarm) setTimeout(() => rehearse().catch(() => {}), HEAD_START_MS).unref();
  isWarm = true;
}

async function rehearse(): Promise<void> {
  const [{ checkText }, { splitSentences }, { judgeVerdicts }] = await Promise.all([
    import('./check.ts'),
    import('./sentences.ts'),
    import('./verdicts.ts'),
    import('../channels/render/index.ts'),
  ]);
  const text = 'On 5 May, Example cut its prices from $20 to $15.';
  const evidence = [{ id: 'E1', text, own: false }];
  checkText(`${text} [E1]`, evidence, { language: 'en' });
  judgeVerdicts(splitSentences(text), [{ sentence: 'S1', verdict: 'opinion' }], evidence, 'en');
}
