// What each file of a repository is to the gate: protected, a test, a document, or code.
import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod';
import type { MaintainedRepository } from '../../channels/patches.ts';
import { parseJson } from '../../io/json.ts';

/** In any folder. */
const PROTECTED = [
  // git, and what it runs.
  '.git .gitattributes .gitignore .gitmodules .lfsconfig CODEOWNERS',
  '.githooks .husky .pre-commit-config.yaml lefthook.yml',
  // CI.
  '.github .gitlab .gitlab-ci.yml .gitea .forgejo .ci .circleci .buildkite .woodpecker* .drone.yml .travis.yml',
  'Jenkinsfile azure-pipelines.yml bitbucket-pipelines.yml {.,}appveyor.yml cloudbuild.y*ml buildspec.y*ml',
  // What an editor or a shell runs on entering the folder.
  '.vscode .idea .claude .mcp.json .devcontainer .envrc',
  // What defines the checks and the dependencies.
  'package.json package-lock.json npm-shrinkwrap.json pnpm-*.yaml *.lock .npmrc .yarnrc* node_modules deno.json*',
  '.yarn .pnpmfile.cjs bunfig.toml bun.lockb .nvmrc .node-version .tool-versions vitest.workspace.* karma.conf.*',
  '{vitest,vite,jest,playwright,cypress,eslint,prettier,babel}.config.* tsconfig*.json biome.json*',
  '.{eslint,prettier,mocha,babel,stylelint,nyc,c8}rc* .{eslint,prettier}ignore',
  '{GNU,}makefile justfile Taskfile.y*ml CMakeLists.txt Rakefile Gemfile .rspec composer.json phpunit.xml*',
  'pyproject.toml setup.{py,cfg} tox.ini noxfile.py pytest.ini conftest.py requirements*.txt',
  'Pipfile {.,}ruff.toml {.,}mypy.ini .flake8 .coveragerc .rubocop.yml .golangci.*',
  'Cargo.toml .cargo go.{mod,sum} pom.xml *.gradle *.gradle.kts gradlew',
].flatMap((line) => line.split(' ').map((name) => `**/${name}`));

const DOCUMENTS = ['**/*.{md,markdown,rst,adoc}', '**/{README,CHANGELOG,LICENSE}{,.txt}', '{doc,docs}/**/*.txt'];

export const isDocument = (path: string) => picomatch.isMatch(path, DOCUMENTS, { dot: true });

export function isTest({ tests }: Pick<MaintainedRepository, 'tests'>, path: string): boolean {
  return picomatch.isMatch(path, withContents(tests), { dot: true });
}

/** Returns a test of whether a path is protected in the clone at `folder`. */
export async function protection(
  settings: MaintainedRepository,
  folder: string,
  submodules: string[] = [],
): Promise<(path: string) => boolean> {
  const manifest = await readFile(join(folder, 'package.json'), 'utf8').catch(() => '');
  const { scripts = {} } = Manifest.safeParse(parseJson(manifest)).data ?? {};
  const commands = [settings.setup ?? [], ...settings.checks].map((command) => [command].flat().join(' '));
  const programs = programsRunBy(commands, scripts).filter((path) => !isTest(settings, path));
  // Some file systems take `.GIT` for `.git`.
  const matches = picomatch(withContents([...PROTECTED, ...settings.protected]), { dot: true, nocase: true });
  return (path) => matches(path) || programs.includes(path) || submodules.some((it) => path.startsWith(`${it}/`));
}

const Manifest = z.object({ scripts: z.record(z.string(), z.string()) });

/** The first word of a command, after any variables and any wrapper such as `timeout 60`. */
const COMMAND = /(?:^|[;&|(])\s*(?:(?:\w+=\S*|env|exec|timeout|xvfb-run|-\S+|\d+[smh]?)\s+)*["']?([\w./-]+)/gm;
/** An interpreter's script. After an option such as `--check` or `-m`, what follows is not run as one. */
const INTERPRETED =
  /(?<![\w.-])(?:node|tsx|sh|bash|python3?|ruby|perl|php)\s+(?=(?:(?!(?:--check|-[clmn])\s)-\S+\s+)*["']?([\w./][\w./-]*))/g;
const SCRIPT = /\b(?:npm|pnpm|yarn|bun)\s+(?:-\S+\s+)*(?:run(?:-script)?\s+(?:-\S+\s+)*)?([\w:.-]+)/g;

/** The files that these commands run, such as `scripts/lint.sh`, by themselves or through the scripts of package.json. */
function programsRunBy(commands: string[], scripts: Record<string, string>): string[] {
  const lines = new Set(commands);
  for (const line of lines)
    for (const [, name] of line.matchAll(SCRIPT))
      for (const [key, script] of Object.entries(scripts))
        if ([name, `pre${name}`, `post${name}`].includes(key)) lines.add(script);
  const found = [...lines].flatMap((line) => [...line.matchAll(COMMAND), ...line.matchAll(INTERPRETED)]);
  return found.map(([, path = '']) => posix.normalize(path));
}

/** A folder's name stands for all that is in it. */
function withContents(globs: string[]): string[] {
  return globs.map((glob) => glob.replace(/^\.?\/|\/$/g, '')).flatMap((glob) => [glob, `${glob}/**`]);
}
