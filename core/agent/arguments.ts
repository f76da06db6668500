import * as z from 'zod';

const TURNS = { withoutTools: 4, withTools: 20, reading: 60 };

/** These need no permission inside the working folder. Allowing them would let them read outside it too. */
export const READING = ['Read', 'Grep', 'Glob'];

/** The oldest release that is known to have every flag below. */
export const OLDEST_CLI = '2.1.274';

/** Leaves out the CLI's settings.json, and so any credential that is named there. */
export const NO_SETTINGS = ['--setting-sources', ''];

/** No settings, hooks, memory, skills or MCP servers are loaded, and whatever would ask for permission is denied. */
const ISOLATION = [
  ['--permission-mode', 'dontAsk'],
  NO_SETTINGS,
  ['--safe-mode', '--restricted', '--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
].flat();

interface Invocation {
  systemFile: string;
  schema: z.ZodType;
  model: string;
  effort: string;
  tools: string[];
  /** Whether it may read the files of its working folder. */
  reads?: boolean;
  budgetUsd: number;
}

/** The CLI's arguments for one call. The prompt goes on stdin. */
export function cliArguments({ systemFile, schema, model, effort, tools, reads, budgetUsd }: Invocation): string[] {
  const hasTools = tools.length > 0;
  const turns = reads ? TURNS.reading : hasTools ? TURNS.withTools : TURNS.withoutTools;
  return [
    ['-p', '--output-format', 'stream-json', '--verbose'],
    ['--model', model, '--effort', effort],
    ['--system-prompt-file', systemFile, '--json-schema', jsonSchema(schema)],
    // `--tools` only makes a tool exist; under dontAsk it is denied unless it is also allowed.
    ['--tools', [...tools, ...(reads ? READING : [])].join()],
    hasTools ? ['--allowedTools', tools.join()] : [],
    ISOLATION,
    ['--max-turns', String(turns), '--max-budget-usd', String(budgetUsd)],
  ].flat();
}

/** Draft 7, the only one that the CLI takes, without the keywords that tell a model nothing: every call pays for it. */
function jsonSchema(schema: z.ZodType): string {
  const { $schema: _, ...compact } = z.toJSONSchema(schema, {
    target: 'draft-7',
    io: 'input',
    override: ({ jsonSchema: node }) => {
      delete node.default;
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
    },
  });
  return JSON.stringify(compact);
}
