import * as z from 'zod';
import { examine } from '../../operator/setup/doctor/doctor.ts';
import { initialise } from '../../operator/setup/init/init.ts';
import { surveySources } from '../../operator/views/collect.ts';
import { checkNotices } from '../../telegram/check.ts';
import { settingsSchema } from '../../workspace/schemas.ts';
import { command } from '../command.ts';
import { surveyResult } from '../text/collect.ts';
import { doctorResult } from '../text/doctor.ts';
import { initResult } from '../text/init.ts';
import { checkCommand } from './check.ts';
import { connectCommand } from './connect.ts';
import { evalCommand } from './eval.ts';
import { recheckCommand } from './recheck.ts';

const init = command({
  usage: 'init [domain]',
  summary: 'make a workspace, or add a domain to one (default: blog)',
  example: 'init blog --template engineering',
  options: {
    '--template <name>':
      'start from an example: starter (the default), engineering, japanese, portuguese, library or build',
    '--site <folder|repository>': 'publish to this Hugo, Astro, Jekyll or Eleventy site, in each of its languages',
    '--from <text>': 'describe the publication or the project, and one model call drafts its strategy and first topics',
  },
  input: z.object({
    domain: z.string().default('blog'),
    template: z.string().optional(),
    from: z.string().optional(),
    site: z.string().optional(),
  }),
  async run({ domain, ...origin }, session) {
    return initResult(await initialise(session.root, domain, origin, () => session.act()));
  },
});

const doctor = command({
  usage: 'doctor [domain...]',
  summary: 'try Claude Code, the settings, the state, each source and channel, and notices (default: every domain)',
  example: 'doctor blog',
  options: { '--offline': 'make no model call' },
  input: z.object({ domain: z.array(z.string()), offline: z.boolean().default(false) }),
  async run({ domain: domains, offline }, session) {
    return doctorResult(await examine(session.root, { domains, offline, checkNotices }));
  },
});

const collect = command({
  usage: 'collect <domain>',
  summary: 'show all that the sources give now, seen or not, and store nothing',
  example: 'collect blog',
  options: { '--full': 'print the whole text of each item' },
  input: z.object({ domain: z.string(), full: z.boolean().default(false) }),
  async run({ domain, full }, session) {
    return surveyResult(await surveySources(await session.view(), await session.domain(domain)), full);
  },
});

const schema = command({
  usage: 'schema [file]',
  summary: "print the JSON Schema of harness (harness.yaml) or strategy (strategy.md's front matter, the default)",
  example: 'schema harness > schemas/harness.schema.json',
  input: z.object({ file: z.enum(['harness', 'strategy'], 'expected harness or strategy').default('strategy') }),
  async run({ file }) {
    const json = settingsSchema(file);
    return { json, text: JSON.stringify(json, null, 2) };
  },
});

export const setupCommands = [init, connectCommand, doctor, collect, checkCommand, recheckCommand, evalCommand, schema];
